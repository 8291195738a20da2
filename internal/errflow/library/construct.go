package library

import (
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// construct evaluates a constructor whose message is argument formatIndex. The
// sentinels are those that it may classify with.
func (l *Library) construct(c *event.Call, style domain.Style, formatIndex int, sentinels []*domain.Origin) *domain.Value {
	if formatIndex >= len(c.Args) {
		return l.Wires.UnknownValue(c.Signature.Results().At(0).Type(), c.Node, c.Name)
	}
	built, wrapped := l.Decode(c, style, formatIndex)
	built.Func = c.Func
	v := &domain.Value{Inputs: source.InputsOf(c.Args), Origins: Chain(wrapped)}
	switch public := c.Model.Role == models.PublicErrorf || style == domain.OldPublicError; {
	case len(sentinels) > 0:
		v.Origins = l.classified(c.Node, c.Name, sentinels, built.Format.Text, public, v.Origins)
	case len(v.Origins) == 0 || c.Syntax().Ellipsis.IsValid():
		v.Origins = domain.AllOrigins(v.Origins, l.plainError(c, built))
	}
	if len(wrapped) == 1 && len(sentinels) == 0 {
		v.Aliases = l.ViewOf(wrapped[0], domain.SameError)
	} else if i := slices.IndexFunc(c.Args, func(x source.Operand) bool { return x.IsError() && !x.Is(models.Sentinel) }); i >= 0 {
		v.Aliases = l.ViewOf(c.Args[i], domain.Derived)
	}
	return l.Finish(c, built, v, wrapped, formatIndex)
}

// plainError is a new error with no status. Flattening an SDK's error does not
// make its HTTP code any less unclassified, so that origin stays.
func (l *Library) plainError(c *event.Call, built *event.Construction) []*domain.Origin {
	dropped := domain.Filter(droppedBy(built), (*domain.Origin).IsError)
	kept := domain.Filter(dropped, func(o *domain.Origin) bool { return o.Provider != "" })
	kept = domain.ChangeOrigins(l.flattened(c, kept), func(o *domain.Origin) { o.Lossy = true })
	if len(kept) > 0 && !domain.MayHaveStatus(dropped) {
		return kept
	}
	note := c.Name + " makes an error with no status"
	if len(dropped) > 0 {
		note = c.Name + " keeps only the text of an error"
	}
	made := &domain.Origin{
		Narrowing: domain.Only(domain.PlainClass), Provenance: domain.Provenance{Format: built.Format.Text},
		Source: c.Name, Trail: []domain.Step{l.Step(c.Node, note)},
	}
	unresolved := domain.Filter(dropped, func(o *domain.Origin) bool { return o.Symbol != "" && o.Param == 0 })
	return slices.Concat([]*domain.Origin{made}, kept, domain.ChangeOrigins(l.flattened(c, unresolved), func(o *domain.Origin) { o.Keep = domain.KeepProviders }))
}

// flattened adds the call c to the trail of the errors that come from another function.
func (l *Library) flattened(c *event.Call, origins []*domain.Origin) []*domain.Origin {
	return domain.MapOrigins(origins, func(o *domain.Origin) *domain.Origin {
		if len(o.Trail) <= 1 && o.Symbol == "" {
			return o
		}
		step := l.Step(c.Node, c.Name+" in "+gosyntax.NameOf(l.Declaration).Name+" keeps only its text")
		step.Flattens = true
		return o.Through(step, o.Source)
	})
}

// Finish shows a new error to the trackers, and records what building it has done to its operands.
func (l *Library) Finish(c *event.Call, built *event.Construction, v *domain.Value, wrapped []source.Operand, formatIndex int) *domain.Value {
	dropped := droppedBy(built)
	isLossy := domain.MayHaveStatus(dropped) || slices.ContainsFunc(dropped, func(o *domain.Origin) bool { return o.Lossy })
	if isLossy && !built.Style.GivesStatus() {
		v = v.WithOrigins(domain.ChangeOrigins(v.Origins, func(o *domain.Origin) { o.Lossy = o.Lossy || o.IsOrdinary() }))
	}
	e := event.NewError{At: c.Node, Value: v, Operands: c.Args, Dropped: domain.Filter(dropped, (*domain.Origin).IsError)}
	isFormatter := l.noteFormatter(c, built, formatIndex)
	if !isFormatter {
		e.Message = l.messageOf(c, built, formatIndex)
		e.Value = v.WithOrigins(quoting(v.Origins, quotedBy(built, e.Message)))
	}
	v = l.Events.Built(e)
	built.Result = v.Origins
	if !isFormatter {
		l.emitFlatten(built)
		l.emitStatusUses(built, e.Message, wrapped)
	}
	return v
}

// messageOf is the text of a new error.
func (l *Library) messageOf(c *event.Call, built *event.Construction, formatIndex int) *domain.Value {
	shown := []source.Operand{c.Args[formatIndex]}
	for i, p := range built.Operands {
		if len(p.Verbs) == 0 || isShown(p) {
			shown = append(shown, c.Args[formatIndex+1+i])
		}
	}
	return l.Concatenation(shown...)
}

// emitStatusUses records what a new error's own status does: it may make text public, and displace another.
func (l *Library) emitStatusUses(built *event.Construction, message *domain.Value, wrapped []source.Operand) {
	own := domain.Filter(built.Result, func(o *domain.Origin) bool { return o.Made == domain.Classified && len(o.Trail) > 0 })
	old := droppedBy(built)
	if built.Style.GivesStatus() {
		old = domain.AllOrigins(old, Chain(wrapped))
		if slices.ContainsFunc(own, func(o *domain.Origin) bool { return o.Public }) {
			l.Events.Emit(&event.Use{Node: built.Call, Construction: built, Use: domain.Use{Detail: domain.Publish{}, Origins: message.Texts, Result: own}})
		}
	} else {
		own = domain.Filter(own, func(o *domain.Origin) bool { return o.Bare })
	}
	// Once the context has ended, saying so is right, whatever else failed.
	if len(own) == 0 || (built.ContextEnded && own[0].May&^domain.AnyContext.Answered() == 0) {
		return
	}
	built.Relabel = &event.Use{Node: built.Call, Construction: built, Use: domain.Use{Detail: domain.Relabel{}, Origins: old, Result: own}}
	l.Events.Emit(built.Relabel)
}

// noteFormatter recognises an Errorf-like helper by the call that passes its format and operands on.
func (l *Library) noteFormatter(c *event.Call, built *event.Construction, formatIndex int) bool {
	f := l.Frame
	if !c.Syntax().Ellipsis.IsValid() || len(c.Args) != formatIndex+2 || !f.Signature.Variadic() {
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
			isShared = isShared || (n != c.Node && (n.Ellipsis.IsValid() || source.Within(n.Pos(), format.Expr)))
		case *ast.ReturnStmt:
			isReturned = isReturned || slices.ContainsFunc(n.Results, func(result ast.Expr) bool { return f.Source(result) == c.Node })
		}
	}
	l.Draft.Formatter = domain.Formatter{Style: built.Style, Format: last - 1, Shared: isShared || !isReturned}
	return true
}
