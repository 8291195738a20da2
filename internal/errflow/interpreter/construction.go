package interpreter

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/fmtverb"
)

// A Construction is a call that builds an error.
type Construction struct {
	Call *ast.CallExpr
	// Name is the constructor as the call spells it, and Func is nil for a user's helper.
	Name  string
	Func  *types.Func
	Style domain.Style
	// Message is the format, or the message of a style with none.
	Message Part
	// Format is the parsed format, and Exact whether all of its text is known.
	Format fmtverb.Format
	Exact  bool
	// SharesFormat is whether a helper does more than return what the format gives.
	SharesFormat bool
	Operands     []Part
	// Result is what the new error is.
	Result []*domain.Origin
	// ContextEnded is whether it is built because a context has ended.
	ContextEnded bool
	// Relabel is the use by which it gives an error another status, if it does.
	Relabel *Use
}

// A Part is an argument of a [Construction].
type Part struct {
	// Expr is nil if the argument is one of several results of a call.
	Expr  ast.Expr
	Type  types.Type
	Value *domain.Value
	// Verbs are the directives that print it.
	Verbs []fmtverb.Verb
	// Wrapped is whether the new error keeps it as a cause.
	Wrapped bool
	// Dropped are the errors that survive only as text.
	Dropped []*domain.Origin
}

// Wraps reports whether the new error keeps any operand as a cause.
func (c *Construction) Wraps() bool {
	return slices.ContainsFunc(c.Operands, func(p Part) bool { return p.Wrapped })
}

func (p Part) showsText() bool {
	return slices.ContainsFunc(p.Verbs, func(v fmtverb.Verb) bool { return showsText(v.Char) })
}

// decode pairs the operands with their verbs, and returns those that are wrapped.
func (in *Interpreter) decode(c *Call, style domain.Style, formatIndex int) (built *Construction, wrapped []Operand) {
	message, operands := c.Args[formatIndex], c.Args[formatIndex+1:]
	built = &Construction{Call: c.Syntax(), Name: c.Name, Style: style, ContextEnded: in.Guard.ContextEnded}
	built.Message = Part{Expr: message.Expr, Type: message.Type, Value: message.Value, Dropped: message.Texts}
	text, known := "", false
	if message.Expr != nil {
		text, built.Exact = fmtverb.Evaluate(in.Info, message.Expr)
		known = built.Exact || text != ""
	}
	if !known && len(message.Phrases) == 1 && message.Inputs == 0 {
		text, known = message.Phrases[0], true
	}
	if style == domain.TextError || style == domain.OldPublicError {
		built.Format.Text = text
		return built, nil
	}
	spread := c.Syntax().Ellipsis.IsValid()
	built.Format = fmtverb.Parse(text, len(operands))
	built.Format.WellFormed = built.Format.WellFormed && !spread
	lastError := -1
	for i, x := range operands {
		built.Operands = append(built.Operands, Part{Expr: x.Expr, Type: x.Type, Value: x.Value})
		if gotype.IsError(x.Type) || (gotype.IsAny(x.Type) && len(x.Origins) > 0) {
			lastError = i
		}
	}
	for _, verb := range built.Format.Verbs {
		if verb.Operand >= 0 {
			built.Operands[verb.Operand].Verbs = append(built.Operands[verb.Operand].Verbs, verb)
		}
	}
	for i, x := range operands {
		p := &built.Operands[i]
		// An operand whose verb is not known gets the benefit of the doubt.
		mayWrap := spread || !known || (!built.Exact && len(p.Verbs) == 0) || slices.ContainsFunc(p.Verbs, func(v fmtverb.Verb) bool { return v.Char == 'w' })
		p.Wrapped = (gotype.IsError(x.Type) || gotype.IsAny(x.Type)) && ((mayWrap && style != domain.TextErrorf && style != domain.OldTextError) || (style == domain.OldError && i == lastError))
		if p.Wrapped {
			wrapped = append(wrapped, x)
			p.Dropped = fieldsPrinted(x)
		} else if spread || p.showsText() {
			p.Dropped = rendered(x)
		}
	}
	for _, x := range wrapped {
		built.keep(x)
	}
	return built, wrapped
}

// keep takes an error off the list of those that are dropped.
func (c *Construction) keep(kept Operand) {
	isDropped := func(o *domain.Origin) bool { return !slices.ContainsFunc(kept.Origins, o.Same) }
	c.Message.Dropped = domain.Filter(c.Message.Dropped, isDropped)
	for i, p := range c.Operands {
		c.Operands[i].Dropped = domain.Filter(p.Dropped, isDropped)
		// Each mention of ctx.Err() or of a field is an origin of its own.
		if len(c.Operands[i].Dropped) > 0 && gotype.IsError(kept.Type) && kept.Expr != nil && p.Expr != nil &&
			strings.TrimSuffix(types.ExprString(p.Expr), ".Error()") == types.ExprString(kept.Expr) {
			c.Operands[i].Dropped = nil
		}
	}
}

func (c *Construction) dropped() []*domain.Origin {
	all := c.Message.Dropped
	for _, p := range c.Operands {
		all = domain.AllOrigins(all, p.Dropped)
	}
	return all
}

// quoted returns the errors whose text is in the message, and which the new error is not.
func (c *Construction) quoted(message *domain.Value) []*domain.Origin {
	if c.Style.GivesStatus() {
		return nil // all of its text is private, or made public
	}
	return domain.Filter(message.Texts, func(o *domain.Origin) bool {
		isCause := func(p Part) bool { return p.Wrapped && slices.ContainsFunc(p.Value.Origins, o.Same) }
		// The strings beside a cause are names and IDs.
		return !slices.ContainsFunc(c.Operands, isCause) && (!isStandIn(o) || !c.Wraps())
	})
}

// flattened returns the errors whose status the new error loses. With "%w: %v"
// the author has chosen which error speaks.
func (c *Construction) flattened() []*domain.Origin {
	if c.Style.GivesStatus() || (c.Wraps() && domain.HasKind(c.Result, domain.Classified)) {
		return nil
	}
	return c.dropped()
}

func (in *Interpreter) emitFlatten(built *Construction) {
	in.Emit(&Use{Node: built.Call, Construction: built, Use: domain.Use{Detail: domain.Flatten{}, Origins: built.flattened(), Result: built.Result}}, 0)
}

// constructionsOf returns the uses that built the errors in v, in this declaration.
func (in *Interpreter) constructionsOf(v *domain.Value) (uses []*Use) {
	for _, o := range v.Origins {
		if u := latestUse[domain.Flatten](in, LocalNode(o)); u != nil && u.Construction != nil {
			uses = append(uses, u)
		}
	}
	return uses
}

// keep notes that errors whose text v holds are kept after all, as a cause or in a join.
func (in *Interpreter) keep(v *domain.Value, kept Operand) {
	for _, u := range in.constructionsOf(v) {
		u.Construction.keep(kept)
		u.Origins = u.Construction.flattened()
	}
}
