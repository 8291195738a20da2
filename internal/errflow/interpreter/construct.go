package interpreter

import (
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// construct evaluates a constructor whose message is argument formatIndex. The
// sentinels are those that it may classify with.
func (in *Interpreter) construct(c *Call, style domain.Style, formatIndex int, sentinels []*domain.Origin) *domain.Value {
	if formatIndex >= len(c.Args) {
		return in.unknownValue(c.Signature.Results().At(0).Type(), c.Node, c.Name)
	}
	built, wrapped := in.decode(c, style, formatIndex)
	built.Func = c.Func
	v := &domain.Value{Inputs: inputsOf(c.Args), Origins: chain(wrapped)}
	switch public := c.Model.Role == models.PublicErrorf || style == domain.OldPublicError; {
	case len(sentinels) > 0:
		v.Origins = in.classified(c.Node, c.Name, sentinels, built.Format.Text, public, v.Origins)
	case len(v.Origins) == 0 || c.Syntax().Ellipsis.IsValid():
		v.Origins = domain.AllOrigins(v.Origins, in.plainError(c, built))
	}
	if len(wrapped) == 1 && len(sentinels) == 0 {
		v.Alias = in.viewOf(wrapped[0], domain.SameError)
	} else if i := slices.IndexFunc(c.Args, func(x Operand) bool { return gotype.IsError(x.Type) && !is(x.Type, models.Sentinel) }); i >= 0 {
		v.Alias = in.viewOf(c.Args[i], domain.Derived)
	}
	return in.finish(c, built, v, wrapped, formatIndex)
}

// plainError is a new error with no status. Flattening an SDK's error does not
// make its HTTP code any less unclassified, so that origin stays.
func (in *Interpreter) plainError(c *Call, built *Construction) []*domain.Origin {
	dropped := domain.Filter(built.dropped(), (*domain.Origin).IsError)
	kept := domain.Filter(dropped, func(o *domain.Origin) bool { return o.Provider != "" })
	kept = domain.ChangeOrigins(in.flattened(c, kept), func(o *domain.Origin) { o.Lossy = true })
	if len(kept) > 0 && !mayHaveStatus(dropped) {
		return kept
	}
	note := c.Name + " makes an error with no status"
	if len(dropped) > 0 {
		note = c.Name + " keeps only the text of an error"
	}
	made := &domain.Origin{
		Narrowing: domain.Only(domain.PlainClass), Making: domain.Making{Format: built.Format.Text},
		Source: c.Name, Trail: []domain.Step{in.Step(c.Node, note)},
	}
	unresolved := domain.Filter(dropped, func(o *domain.Origin) bool { return o.Symbol != "" && o.Param == 0 })
	return slices.Concat([]*domain.Origin{made}, kept, domain.ChangeOrigins(in.flattened(c, unresolved), func(o *domain.Origin) { o.Keep = domain.KeepProviders }))
}

// flattened adds the call c to the trail of the errors that come from another function.
func (in *Interpreter) flattened(c *Call, origins []*domain.Origin) []*domain.Origin {
	return domain.MapOrigins(origins, func(o *domain.Origin) *domain.Origin {
		if len(o.Trail) <= 1 && o.Symbol == "" {
			return o
		}
		step := in.Step(c.Node, c.Name+" in "+nameOf(in.root).Name+" keeps only its text")
		step.Flattens = true
		return o.Through(step, o.Source)
	})
}

// finish shows a new error to the trackers, and records what building it has done to its operands.
func (in *Interpreter) finish(c *Call, built *Construction, v *domain.Value, wrapped []Operand, formatIndex int) *domain.Value {
	dropped := built.dropped()
	isLossy := mayHaveStatus(dropped) || slices.ContainsFunc(dropped, func(o *domain.Origin) bool { return o.Lossy })
	if isLossy && !built.Style.GivesStatus() {
		v = v.WithOrigins(domain.ChangeOrigins(v.Origins, func(o *domain.Origin) { o.Lossy = o.Lossy || o.IsOrdinary() }))
	}
	e := NewError{At: c.Node, Value: v, Operands: c.Args, Dropped: domain.Filter(dropped, (*domain.Origin).IsError)}
	isFormatter := in.noteFormatter(c, built, formatIndex)
	if !isFormatter {
		e.Message = in.messageOf(c, built, formatIndex)
		e.Value = v.WithOrigins(quoting(v.Origins, built.quoted(e.Message)))
	}
	v = in.observers.Built(e)
	built.Result = v.Origins
	if !isFormatter {
		in.emitFlatten(built)
		in.emitStatusUses(built, e.Message, wrapped)
	}
	return v
}

// messageOf is the text of a new error.
func (in *Interpreter) messageOf(c *Call, built *Construction, formatIndex int) *domain.Value {
	shown := []Operand{c.Args[formatIndex]}
	for i, p := range built.Operands {
		if len(p.Verbs) == 0 || p.showsText() {
			shown = append(shown, c.Args[formatIndex+1+i])
		}
	}
	return in.concatenation(shown...)
}

// emitStatusUses records what a new error's own status does: it may make text public, and displace another.
func (in *Interpreter) emitStatusUses(built *Construction, message *domain.Value, wrapped []Operand) {
	own := domain.Filter(built.Result, func(o *domain.Origin) bool { return o.Made == domain.Classified && len(o.Trail) > 0 })
	old := built.dropped()
	if built.Style.GivesStatus() {
		old = domain.AllOrigins(old, chain(wrapped))
		if slices.ContainsFunc(own, func(o *domain.Origin) bool { return o.Public }) {
			in.Emit(&Use{Node: built.Call, Construction: built, Use: domain.Use{Detail: domain.Publish{}, Origins: message.Texts, Result: own}}, 0)
		}
	} else {
		own = domain.Filter(own, func(o *domain.Origin) bool { return o.Bare })
	}
	// Once the context has ended, saying so is right, whatever else failed.
	if len(own) == 0 || (in.Guard.ContextEnded && own[0].May&^domain.AnyContext.Answered() == 0) {
		return
	}
	built.Relabel = &Use{Node: built.Call, Construction: built, Use: domain.Use{Detail: domain.Relabel{}, Origins: old, Result: own}}
	in.Emit(built.Relabel, 0)
}

// noteFormatter recognises an Errorf-like helper by the call that passes its format and operands on.
func (in *Interpreter) noteFormatter(c *Call, built *Construction, formatIndex int) bool {
	f := in.Frame
	if !c.Syntax().Ellipsis.IsValid() || len(c.Args) != formatIndex+2 || f.Signature == nil || !f.Signature.Variadic() {
		return false
	}
	last := f.Base + f.Count
	format, rest := c.Args[formatIndex], c.Args[formatIndex+1]
	// A helper that adds operands of its own also shifts the verbs.
	if _, isName := ast.Unparen(rest.Expr).(*ast.Ident); !isName || len(rest.Origins) != 1 || rest.Origins[0].Param != last {
		return false
	}
	if !slices.ContainsFunc(format.Texts, func(o *domain.Origin) bool { return o.AsText && o.Param == last-1 }) {
		return false
	}
	isShared, isReturned := built.SharesFormat, false
	for n := range ast.Preorder(f.Syntax) {
		switch n := n.(type) {
		case *ast.CallExpr:
			isShared = isShared || (n != c.Node && (n.Ellipsis.IsValid() || Within(n.Pos(), format.Expr)))
		case *ast.ReturnStmt:
			isReturned = isReturned || slices.Contains(n.Results, c.Node)
		}
	}
	f.Formatter = domain.Formatter{Style: built.Style, Format: last - 1, Shared: isShared || !isReturned}
	return true
}

// formatterCall evaluates a call of an Errorf-like helper as a construction.
func (in *Interpreter) formatterCall(c *Call, inst *instance) []*domain.Value {
	formatIndex := inst.Formatter.Format - inst.Base - 1 - (len(c.Operands()) - len(c.Args))
	if formatIndex < 0 || formatIndex >= len(c.Args) || len(inst.args) != inst.Count {
		return inst.results(c.ErrorIndex())
	}
	built, wrapped := in.decode(c, inst.Formatter.Style, formatIndex)
	built.SharesFormat = inst.Formatter.Shared
	causes, last := chain(wrapped), inst.Count-1
	inst.args = append(slices.Clip(inst.args[:last]), Operand{Value: &domain.Value{Origins: causes, Inputs: inst.args[last].Inputs}})
	results := inst.results(c.ErrorIndex())
	result := results[c.ErrorIndex()]
	result.Origins = domain.MapOrigins(result.Origins, func(o *domain.Origin) *domain.Origin {
		switch {
		case len(o.Trail) == 0 || NodeOf(o.Trail[len(o.Trail)-1]) != c.Node:
			return o // an operand's
		case o.Made == domain.Plain && !built.Style.GivesStatus() && len(causes) > 0:
			return nil // it wraps after all
		}
		// The helper is a constructor, so the error is made here.
		return o.With(func(o *domain.Origin) {
			o.Format, o.Trail = built.Format.Text, []domain.Step{in.Step(c.Node, o.Trail[0].Note)}
			o.AddCauses(causes)
		})
	})
	results[c.ErrorIndex()] = in.finish(c, built, result, wrapped, formatIndex)
	return results
}
