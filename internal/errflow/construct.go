package errflow

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/fmtverb"
	"github.com/statuslint/statuslint/internal/genkit"
)

// A Style says how a constructor treats its operands.
type Style uint8

// The styles.
const (
	noStyle        Style = iota
	TextError            // errors.New: a message and no format
	TextErrorf           // a format with no %w, as in pkg/errors
	FmtErrorf            // wraps under %w
	StatusErrorf         // wraps under %w, and gives a status
	OldError             // core.NewError: gives a status, and wraps its last error under any verb
	OldPublicError       // core.NewPublicError: gives a status to a message with no format
)

// A Construction is a call that builds an error.
type Construction struct {
	Call *ast.CallExpr
	// Name is the constructor as the call spells it, and Func is nil for a user's helper.
	Name  string
	Func  *types.Func
	Style Style
	// Message is the format, or the message of a style with none.
	Message Operand
	// Format is the parsed format, and Exact whether all of its text is known.
	Format fmtverb.Format
	Exact  bool
	// SharesFormat is whether a helper does more than return what the format gives.
	SharesFormat bool
	Operands     []Operand
	// Result is what the new error is.
	Result []*Origin
	// ContextEnded is whether it is built because a context has ended.
	ContextEnded bool
	// HasRival is whether the new error goes on to get a cause, or to be joined
	// with an error that may have a status. Wrapping an operand would displace that.
	HasRival bool
	// Relabel is the use by which it gives an error another status, if it does.
	Relabel *Use
}

// An Operand is an argument of a [Construction].
type Operand struct {
	// Expr is nil if the argument is one of several results of a call.
	Expr  ast.Expr
	Type  types.Type
	Value *Value
	// Verbs are the directives that print it.
	Verbs []fmtverb.Verb
	// Wrapped is whether the new error keeps it as a cause.
	Wrapped bool
	// Dropped are the errors that survive only as text.
	Dropped []*Origin
}

// Wraps reports whether the new error keeps any operand as a cause.
func (c *Construction) Wraps() bool {
	return slices.ContainsFunc(c.Operands, func(o Operand) bool { return o.Wrapped })
}

// construct evaluates a constructor whose message is argument formatIndex. The
// sentinels are those that it may classify with.
func (in *interpreter) construct(c *call, style Style, formatIndex int, sentinels []*Origin) *Value {
	if formatIndex >= len(c.args) {
		return in.unknownValue(c.signature.Results().At(0).Type(), c.node, c.name)
	}
	built, wrapped := in.decode(c, style, formatIndex)
	built.Func = c.fn
	in.noteRivals(wrapped)
	v := &Value{}
	for _, x := range c.args {
		v.Inputs |= x.Inputs
	}
	switch public := genkit.RoleOf(c.fn) == genkit.PublicErrorf || style == OldPublicError; {
	case len(sentinels) > 0:
		v.Origins = in.classified(c.node, c.name, sentinels, built.Format.Text, public, chain(wrapped))
	case len(wrapped) > 0 && c.syntax().Ellipsis.IsValid():
		v.Origins = allOrigins(chain(wrapped), in.plainError(c, built).Origins)
	case len(wrapped) > 0:
		v.Origins = chain(wrapped)
	}
	if len(v.Origins) == 0 {
		v.Origins = in.plainError(c, built).Origins
	}
	if len(wrapped) == 1 && len(sentinels) == 0 {
		v.alias = in.viewOf(wrapped[0], sameError)
	} else if i := slices.IndexFunc(c.args, func(x operand) bool { return IsError(x.typ) && !genkit.IsSentinel(x.typ) }); i >= 0 {
		v.alias = in.viewOf(c.args[i], derived)
	}
	v = in.fromResponse(c.node, v, c.args)
	built.Result = v.Origins
	if in.noteFormatter(c, built, formatIndex) {
		return v
	}
	in.emitConstruction(c, built, wrapped, formatIndex)
	return v
}

// decode pairs the operands with their verbs, and returns those that are wrapped.
func (in *interpreter) decode(c *call, style Style, formatIndex int) (built *Construction, wrapped []operand) {
	message, operands := c.args[formatIndex], c.args[formatIndex+1:]
	built = &Construction{Call: c.syntax(), Name: c.name, Style: style, ContextEnded: in.guard.contextEnded}
	built.Message = Operand{Expr: message.expr, Type: message.typ, Value: message.Value, Dropped: message.Texts}
	text, known := "", false
	if message.expr != nil {
		text, built.Exact = fmtverb.Evaluate(in.info, message.expr)
		known = built.Exact || text != ""
	}
	if !known && len(message.Phrases) == 1 && message.Inputs == 0 {
		text, known = message.Phrases[0], true
	}
	if style == TextError || style == OldPublicError {
		built.Format.Text = text
		return built, nil
	}
	spread := c.syntax().Ellipsis.IsValid()
	built.Format = fmtverb.Parse(text, len(operands))
	built.Format.WellFormed = built.Format.WellFormed && !spread
	lastError := -1
	for i, x := range operands {
		built.Operands = append(built.Operands, Operand{Expr: x.expr, Type: x.typ, Value: x.Value})
		if IsError(x.typ) || (isAny(x.typ) && len(x.Origins) > 0) {
			lastError = i
		}
	}
	for _, verb := range built.Format.Verbs {
		if verb.Operand >= 0 {
			built.Operands[verb.Operand].Verbs = append(built.Operands[verb.Operand].Verbs, verb)
		}
	}
	for i, x := range operands {
		o := &built.Operands[i]
		// An operand whose verb is not known gets the benefit of the doubt.
		mayWrap := spread || !known || (!built.Exact && len(o.Verbs) == 0) || slices.ContainsFunc(o.Verbs, func(v fmtverb.Verb) bool { return v.Char == 'w' })
		o.Wrapped = (IsError(x.typ) || isAny(x.typ)) && ((mayWrap && style != TextErrorf) || (style == OldError && i == lastError))
		if o.Wrapped {
			wrapped = append(wrapped, x)
			o.Dropped = x.contents().Texts
		} else if spread || slices.ContainsFunc(o.Verbs, func(v fmtverb.Verb) bool { return showsText(v.Char) }) {
			o.Dropped = rendered(x)
		}
	}
	for _, x := range wrapped {
		built.keep(x)
	}
	return built, wrapped
}

// keep takes an error off the list of those that are dropped.
func (c *Construction) keep(kept operand) {
	isDropped := func(o *Origin) bool { return !slices.ContainsFunc(kept.Origins, o.same) }
	c.Message.Dropped = filter(c.Message.Dropped, isDropped)
	for i, o := range c.Operands {
		c.Operands[i].Dropped = filter(o.Dropped, isDropped)
		// Each mention of ctx.Err() or of a field is an origin of its own.
		if len(c.Operands[i].Dropped) > 0 && IsError(kept.typ) && kept.expr != nil && o.Expr != nil &&
			strings.TrimSuffix(types.ExprString(o.Expr), ".Error()") == types.ExprString(kept.expr) {
			c.Operands[i].Dropped = nil
		}
	}
}

func (c *Construction) dropped() []*Origin {
	all := c.Message.Dropped
	for _, o := range c.Operands {
		all = allOrigins(all, o.Dropped)
	}
	return all
}

// plainError is a new error with no status. Flattening an SDK's error does not
// make its HTTP status any less unclassified, so that origin stays.
func (in *interpreter) plainError(c *call, built *Construction) *Value {
	dropped := filter(built.dropped(), func(o *Origin) bool { return !o.AsText && !o.Loose })
	if providers := filter(dropped, func(o *Origin) bool { return o.Provider != "" }); len(providers) > 0 {
		return &Value{Origins: providers}
	}
	note := c.name + " makes an error with no status"
	if len(dropped) > 0 {
		note = c.name + " keeps only the text of an error"
	}
	v := &Value{Origins: []*Origin{{
		Narrowing: only(classPlain), Source: c.name, Format: built.Format.Text, Trail: []Step{in.step(c.node, note)},
		Parsing: len(dropped) > 0 && !slices.ContainsFunc(dropped, func(o *Origin) bool { return !o.Parsing }),
	}}}
	return in.asRejection(c.node, v)
}

func (in *interpreter) emitConstruction(c *call, built *Construction, wrapped []operand, formatIndex int) {
	in.emit(&Use{Kind: Flatten, Node: c.node, Origins: built.flattened(), Construction: built}, 0)

	shown := []operand{c.args[formatIndex]}
	for i, o := range built.Operands {
		if len(o.Verbs) == 0 || slices.ContainsFunc(o.Verbs, func(v fmtverb.Verb) bool { return showsText(v.Char) }) {
			shown = append(shown, c.args[formatIndex+1+i])
		}
	}
	text := in.concatenation(shown...)
	in.emit(&Use{Kind: Expose, Node: c.node, Marks: text.marks(markSecret, markParam)}, 0)

	own := filter(built.Result, func(o *Origin) bool { return o.Made == Classified && len(o.Trail) > 0 })
	givesStatus := built.Style >= StatusErrorf
	if givesStatus && slices.ContainsFunc(own, func(o *Origin) bool { return o.Public }) {
		in.emit(&Use{Kind: Publish, Node: c.node, Origins: text.Texts, Construction: built, Detail: Detail{Result: own}}, 0)
	}
	old := built.dropped()
	if givesStatus {
		old = allOrigins(old, chain(wrapped))
	} else {
		own = filter(own, func(o *Origin) bool { return o.Bare })
	}
	// Once the context has ended, that is the news, whatever else failed.
	if len(own) == 0 || (in.guard.contextEnded && own[0].May&^anyContext.Answered() == 0) {
		return
	}
	built.Relabel = &Use{Kind: Relabel, Node: c.node, Origins: old, Construction: built, Detail: Detail{Result: own}}
	in.emit(built.Relabel, 0)
}

// flattened returns the errors whose status the new error loses. With "%w: %v"
// the author has chosen which error speaks.
func (c *Construction) flattened() []*Origin {
	if c.Style >= StatusErrorf || (c.Wraps() && slices.ContainsFunc(c.Result, func(o *Origin) bool { return o.Kind() == Classified })) {
		return nil
	}
	return c.dropped()
}

// constructionsOf returns the uses that built the errors in v, in this declaration.
func (in *interpreter) constructionsOf(v *Value) (uses []*Use) {
	for _, o := range v.Origins {
		if u := in.latest[useKey{o.LocalNode(), Flatten, 0}]; u != nil && u.Construction != nil {
			uses = append(uses, u)
		}
	}
	return uses
}

// keep notes that errors whose text v holds are kept after all, by WithCause or errors.Join.
func (in *interpreter) keep(v *Value, kept operand) {
	for _, u := range in.constructionsOf(v) {
		u.Construction.keep(kept)
		u.Origins = u.Construction.flattened()
	}
}

// noteRivals notes the constructions among errors that are wrapped together.
func (in *interpreter) noteRivals(wrapped []operand) {
	var all Value
	for _, x := range wrapped {
		all.Origins = append(all.Origins, x.Origins...)
	}
	if (len(wrapped) > 1 || (len(wrapped) == 1 && !IsError(wrapped[0].typ))) &&
		slices.ContainsFunc(all.Origins, func(o *Origin) bool { return o.Kind() != Plain }) {
		for _, u := range in.constructionsOf(&all) {
			u.Construction.HasRival = true
		}
	}
}

// discard notes that an error is built only to be logged, printed or panicked with.
func (in *interpreter) discard(x operand) {
	var built []ast.Node
	switch expr := ast.Unparen(x.expr).(type) {
	case *ast.CallExpr:
		built = append(built, expr)
	case *ast.Ident:
		// So is one that gets there through a variable of its own.
		for _, u := range in.constructionsOf(x.Value) {
			if variable := in.localVariable(expr); variable != nil && in.mentionsOf(variable).reads == 1 && in.mentionsOf(variable).source == u.Node {
				built = append(built, u.Node)
			}
		}
	}
	for _, call := range built {
		for _, kind := range []UseKind{Flatten, Relabel} {
			if u := in.latest[useKey{call, kind, 0}]; u != nil {
				u.superseded = true
			}
		}
	}
}

// noteFormatter recognises an Errorf-like helper by the call that passes its format and operands on.
func (in *interpreter) noteFormatter(c *call, built *Construction, formatIndex int) bool {
	f := in.frame
	if !c.syntax().Ellipsis.IsValid() || len(c.args) != formatIndex+2 || f.signature == nil || !f.signature.Variadic() {
		return false
	}
	operands := f.Base + f.Count
	isFormat := func(o *Origin) bool { return o.AsText && o.Param == operands-1 }
	isOperands := func(o *Origin) bool { return o.Param == operands }
	rest := c.args[formatIndex+1]
	// A helper that adds operands of its own also shifts the verbs.
	if _, isName := ast.Unparen(rest.expr).(*ast.Ident); !isName || len(rest.Origins) != 1 ||
		!isOperands(rest.Origins[0]) || !slices.ContainsFunc(c.args[formatIndex].Texts, isFormat) {
		return false
	}
	f.Formatter = formatter{Style: built.Style, Format: operands - 1, Shared: built.SharesFormat}
	isReturned := false
	for n := range ast.Preorder(f.syntax) {
		switch n := n.(type) {
		case *ast.CallExpr:
			f.Formatter.Shared = f.Formatter.Shared || (n != c.node && (n.Ellipsis.IsValid() || within(n.Pos(), c.args[formatIndex].expr)))
		case *ast.ReturnStmt:
			isReturned = isReturned || slices.Contains(n.Results, c.node)
		}
	}
	f.Formatter.Shared = f.Formatter.Shared || !isReturned
	return true
}

// formatterCall evaluates a call of an Errorf-like helper as a construction.
func (in *interpreter) formatterCall(c *call, inst *instance) []*Value {
	formatIndex := inst.Formatter.Format - inst.Base - 1 - (len(c.allOperands()) - len(c.args))
	if formatIndex < 0 || formatIndex >= len(c.args) || len(inst.args) != inst.Count {
		return inst.results(c.errorIndex())
	}
	built, wrapped := in.decode(c, inst.Formatter.Style, formatIndex)
	built.SharesFormat = inst.Formatter.Shared
	inst.args = append(slices.Clip(inst.args[:inst.Count-1]), operand{Value: &Value{Origins: chain(wrapped), Inputs: inst.args[inst.Count-1].Inputs}})
	results := inst.results(c.errorIndex())
	result := results[c.errorIndex()]
	isHelpers := func(o *Origin) bool { return len(o.Trail) > 0 && o.Trail[len(o.Trail)-1].node == c.node }
	if built.Style < StatusErrorf && len(chain(wrapped)) > 0 {
		result.Origins = filter(result.Origins, func(o *Origin) bool { return o.Made != Plain || !isHelpers(o) })
	}
	result.Origins = mapOrigins(result.Origins, func(o *Origin) *Origin {
		if !isHelpers(o) {
			return o
		}
		// The helper is a constructor, so the error is made here.
		return o.with(func(o *Origin) {
			o.Format, o.Trail = built.Format.Text, []Step{in.step(c.node, o.Trail[0].Note)}
			o.addCauses(chain(wrapped))
		})
	})
	results[c.errorIndex()] = in.asRejection(c.node, result)
	built.Result = result.Origins
	if !in.noteFormatter(c, built, formatIndex) {
		in.emitConstruction(c, built, wrapped, formatIndex)
	}
	return results
}

// errorLiteral evaluates a literal of an error type. v holds its fields.
func (in *interpreter) errorLiteral(lit ast.Expr, t types.Type, v *Value, causes []operand) *Value {
	name := types.TypeString(t, func(pkg *types.Package) string { return pkg.Name() })
	result := v.with(func(v *Value) { v.Nil, v.Texts = NotNil, nil })
	if genkit.IsError(t) || genkit.IsUserFacingError(t) {
		result.Origins = in.statusLiteral(lit, name, t, v)
		return result
	}
	if HasMethod(t, "Unwrap") {
		result.Origins = chain(causes)
	}
	if len(result.Origins) == 0 {
		classes := classPlain
		if hasHTTPStatus(t) {
			classes = httpFailure
		}
		result.Origins = []*Origin{{
			Narrowing: only(classes), Open: HasMethod(t, "Is"), Source: name, Trail: []Step{in.step(lit, name+" has no status")},
			Parsing: parserName.MatchString(namedName(t)) || validationType.MatchString(namedName(t)),
		}}
		result = in.asRejection(lit, result)
	}
	return in.fromResponse(lit, result, nil)
}

func namedName(t types.Type) string {
	if named := namedOf(t); named != nil {
		return named.Obj().Name()
	}
	return ""
}
