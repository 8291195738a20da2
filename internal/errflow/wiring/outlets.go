package wiring

import (
	"go/ast"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// This file binds what decides whether text gets to a client: flows, handlers, writers, and the hooks of web frameworks.

// OutputSymbol holds an outlet if the function is a flow or a handler.
func (p *Table) OutputSymbol(fn *domain.Callee) domain.Symbol {
	return "output of " + p.FunctionSymbol(fn)
}

// HookSymbol is bound if the program replaces a framework's way of answering an error.
func HookSymbol(framework *types.Package) domain.Symbol {
	return domain.Symbol("error hook of " + framework.Path())
}

// FailuresSymbol stands for the errors that handlers return to the framework whose context has type t.
func FailuresSymbol(t types.Type) domain.Symbol {
	return domain.Symbol("errors of handlers of " + gotype.ID(gotype.Named(t).Obj()))
}

// PutOutlet notes that the results of the function x go to clients, and so does what it passes to a callback.
func (l *Log) PutOutlet(at ast.Node, x source.Operand, outlet domain.Outlet) {
	signature := gotype.Signature(x.Type)
	if x.Callee == nil || signature == nil {
		return
	}
	origins := []*domain.Origin{outlet.At(l.Step(at, "its output goes to clients from here"))}
	l.Put(l.OutputSymbol(x.Callee), origins)
	if last := signature.Params().Len() - 1; last > 0 && gotype.ProducesErrors(signature.Params().At(last).Type()) {
		if x.Callee.Receiver != nil {
			last++
		}
		l.Put(l.ParamSymbol(x.Callee, last), origins)
	}
}

// noteHook notes that a variable or field is set, in case it is a framework's way of answering an error.
func (l *Log) noteHook(variable *types.Var) {
	if models.OfVariable(variable).Has(models.AnswersErrors) {
		l.Put(HookSymbol(variable.Pkg()), nil)
	}
}

// noteErrorHandler gives a function value that takes a framework's context and an error what handlers return.
func (l *Log) noteErrorHandler(x source.Operand) {
	signature := gotype.Signature(x.Type)
	if x.Callee == nil || signature == nil {
		return
	}
	if failures := HandlerFailures(signature); failures != nil {
		l.putParameters(x, func(*types.Signature, int) *domain.Origin { return failures[0] })
	}
}

// HandlerFailures stands for what a function gets if it has the signature of a framework's error handler. It is nil for any other.
func HandlerFailures(signature *types.Signature) []*domain.Origin {
	params := signature.Params()
	failure := gotype.ErrorIndex(params)
	if params.Len() != 2 || failure < 0 || !models.HasRole(params.At(1-failure).Type(), models.Exchange) {
		return nil
	}
	return []*domain.Origin{Placeholder(FailuresSymbol(params.At(1 - failure).Type()))}
}

// WriterSymbol holds an outlet if the program puts the writer of a response in a field or a parameter.
func WriterSymbol(of domain.Symbol) domain.Symbol { return "writer in " + of }
