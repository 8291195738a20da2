package library

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// This file records what flows and the handlers of web frameworks return, since that is sent to clients for them.

// noteFrameworkCall applies the roles by which a web framework is handed a handler or an error.
func (l *Library) noteFrameworkCall(c *event.Call) {
	if len(c.Args) == 0 {
		return
	}
	switch last := c.Args[len(c.Args)-1]; c.Model.Role {
	case models.RegisterHandler:
		for _, x := range c.Args {
			l.Wires.PutOutlet(c.Node, x, domain.HandlerOutlet)
		}
	case models.CollectError:
		for _, field := range models.CollectedIn(c.Func.Pkg()) {
			l.Wires.PutInField(field, last.Value)
		}
	case models.ExposeErrors:
		// Under a condition it is taken for a mode of development.
		if last.Const == domain.True && len(l.Block.Causes()) == 0 {
			l.emit(c.Node, domain.Send{}, wiring.HandlerFailures(gotype.Signature(c.Signature.Results().At(0).Type())))
		}
	}
}

// NoteOutput records a return of the results, if the function has the shape of a flow or a handler.
func (l *Library) NoteOutput(at ast.Node, results []source.Operand) {
	params, last := l.Signature.Params(), len(results)-1
	if params.Len() == 0 || last < 0 || !gotype.IsError(l.Signature.Results().At(last).Type()) {
		return
	}
	first, failure := params.At(0).Type(), results[last]
	switch {
	case last == 0 && params.Len() == 1 && models.HasRole(first, models.Exchange):
		if len(failure.Origins) > 0 {
			l.Wires.Put(wiring.FailuresSymbol(first), failure.Origins)
		}
		if framework := gotype.Named(first).Obj().Pkg(); models.SendsErrorText(framework) {
			l.emitOutput(at, domain.Send{Via: domain.InReturnedErr, Hook: wiring.HookSymbol(framework)}, ownTexts(failure.Origins), nil)
		}
	case last == 1 && models.IsMCPTool(l.Signature):
		l.emitOutput(at, domain.Send{Via: domain.InReturnedErr, IsOverMCP: true}, ownTexts(failure.Origins), nil)
	case last == 1 && models.IsTool(l.Signature):
		l.emitOutput(at, domain.Send{Via: domain.InToolResult}, domain.Filter(results[0].EncodedTexts(), (*domain.Origin).IsData), nil)
	case last > 0 && params.Len() > 1 && models.HasRole(first, models.Context):
		outlets := []*domain.Origin{wiring.Placeholder(l.Wires.OutputSymbol(l.Self))}
		if fn, ok := l.Self.Func.(*types.Func); ok && fn.Exported() && models.IsRPCHandler(l.Signature) && models.LikelyProtocol(l.Signature) != models.NoProtocol {
			outlets = nil
		}
		// Beside an error, a result is not sent.
		if failure.Nil != domain.NotNil {
			texts := domain.Filter(Encoded(results[:last]).Texts, func(o *domain.Origin) bool { return !slices.ContainsFunc(failure.Origins, o.Same) })
			l.emitOutput(at, domain.Send{Via: domain.InResult}, ownTexts(texts), outlets)
		}
		if i := slices.IndexFunc(l.Types.Imports(), models.RegistersHandlers); i >= 0 && outlets != nil && !models.IsAnswer(failure.Type) {
			l.emitOutput(at, domain.Send{Via: domain.InReturnedErr, Hook: wiring.HookSymbol(l.Types.Imports()[i])}, ownTexts(failure.Origins), outlets)
		}
	}
}

// ownTexts leaves out the parameters: those of a flow or a handler come from the client.
func ownTexts(texts []*domain.Origin) []*domain.Origin {
	return domain.Filter(domain.PrivateTexts(texts), func(o *domain.Origin) bool { return o.Param == 0 })
}
