package interpreter

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// This file records what flows and the handlers of web frameworks return, since that is sent to clients for them.

// outputSymbol holds an outlet if the function is a flow or a handler.
func (p *packageState) outputSymbol(fn *domain.Callee) domain.Symbol {
	return "output of " + p.functionSymbol(fn)
}

// hookSymbol is bound if the program replaces a framework's way of answering an error.
func hookSymbol(framework *types.Package) domain.Symbol {
	return domain.Symbol("error hook of " + framework.Path())
}

// failuresSymbol stands for the errors that handlers return to the framework whose context has type t.
func failuresSymbol(t types.Type) domain.Symbol {
	return domain.Symbol("errors of handlers of " + gotype.ID(gotype.Named(t).Obj()))
}

// putOutlet notes that the results of the function x go to clients, and so does what it passes to a callback.
func (in *Interpreter) putOutlet(at ast.Node, x Operand, outlet domain.Outlet) {
	signature := gotype.Signature(x.Type)
	if x.Callee == nil || signature == nil {
		return
	}
	origins := []*domain.Origin{outlet.At(in.Step(at, "its output goes to clients from here"))}
	in.put(in.outputSymbol(x.Callee), origins)
	if last := signature.Params().Len() - 1; last > 0 && gotype.ProducesErrors(signature.Params().At(last).Type()) {
		if x.Callee.Receiver != nil {
			last++
		}
		in.put(in.paramSymbol(x.Callee, last), origins)
	}
}

// noteFrameworkCall applies the roles by which a web framework is handed a handler or an error.
func (in *Interpreter) noteFrameworkCall(c *Call) {
	if len(c.Args) == 0 {
		return
	}
	switch last := c.Args[len(c.Args)-1]; c.Model.Role {
	case models.RegisterHandler:
		for _, x := range c.Args {
			in.putOutlet(c.Node, x, domain.HandlerOutlet)
		}
	case models.CollectError:
		for _, field := range models.CollectedIn(c.Func.Pkg()) {
			in.putInField(field, last.Value)
		}
	}
}

// noteHook notes that a variable or field is set, in case it is a framework's way of answering an error.
func (in *Interpreter) noteHook(variable *types.Var) {
	if models.OfVariable(variable).Has(models.AnswersErrors) {
		in.put(hookSymbol(variable.Pkg()), nil)
	}
}

// noteErrorHandler gives a function value that takes a framework's context and an error what handlers return.
func (in *Interpreter) noteErrorHandler(x Operand) {
	signature := gotype.Signature(x.Type)
	if x.Callee == nil || signature == nil || signature.Params().Len() != 2 {
		return
	}
	failure := gotype.ErrorIndex(signature.Params())
	if failure < 0 || !is(signature.Params().At(1-failure).Type(), models.Exchange) {
		return
	}
	in.putParameters(x, func(*types.Signature, int) *domain.Origin {
		return placeholder(failuresSymbol(signature.Params().At(1 - failure).Type()))
	})
}

// noteOutput records a return of the results, if the function has the shape of a flow or a handler.
func (in *Interpreter) noteOutput(at ast.Node, results []Operand) {
	params, last := in.Frame.Signature.Params(), len(results)-1
	if params.Len() == 0 || last < 0 || !gotype.IsError(in.Frame.Signature.Results().At(last).Type()) {
		return
	}
	first, failure := params.At(0).Type(), results[last]
	switch {
	case last == 0 && params.Len() == 1 && is(first, models.Exchange):
		if len(failure.Origins) > 0 {
			in.put(failuresSymbol(first), failure.Origins)
		}
		if framework := gotype.Named(first).Obj().Pkg(); models.SendsErrorText(framework) {
			in.emitOutput(at, domain.Send{Via: domain.InReturnedErr, Hook: hookSymbol(framework)}, ownTexts(failure.Origins), nil)
		}
	case last == 1 && params.Len() > 1 && is(first, models.Context):
		outlets := []*domain.Origin{placeholder(in.outputSymbol(in.Frame.self))}
		// Beside an error, a result is not sent.
		if failure.Nil != domain.NotNil {
			texts := domain.Filter(encoded(results[:1]).Texts, func(o *domain.Origin) bool { return !slices.ContainsFunc(failure.Origins, o.Same) })
			in.emitOutput(at, domain.Send{Via: domain.InResult}, ownTexts(texts), outlets)
		}
		if i := slices.IndexFunc(in.Types.Imports(), models.RegistersHandlers); i >= 0 && !models.IsAnswer(failure.Type) {
			in.emitOutput(at, domain.Send{Via: domain.InReturnedErr, Hook: hookSymbol(in.Types.Imports()[i])}, ownTexts(failure.Origins), outlets)
		}
	}
}

// ownTexts leaves out the parameters: those of a flow or a handler come from the client.
func ownTexts(texts []*domain.Origin) []*domain.Origin {
	return domain.Filter(domain.Telling(texts), func(o *domain.Origin) bool { return o.Param == 0 })
}
