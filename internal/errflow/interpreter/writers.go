package interpreter

import (
	"go/ast"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// This file tells the writers of a response from others.

// These mark an encoder or the like by what it writes to. That of a buffer has the buffer as its alias.
var (
	writesResponse = domain.MarkKind{Name: "writes a response"}
	writesBuffer   = domain.MarkKind{Name: "writes a buffer"}
)

// wrapWriter makes v a writer that writes to x.
func (in *Interpreter) wrapWriter(v *domain.Value, x Operand) {
	buffer, isVariable := in.RefTo(x.Expr)
	switch param, isResponse := in.writerOf(x); {
	case is(x.Type, models.TextBuffer) && isVariable:
		v.Marks, v.Alias = []domain.Mark{{Kind: writesBuffer}}, &buffer
	case isResponse && param == 0:
		v.Marks = []domain.Mark{{Kind: writesResponse}}
	case isResponse:
		v.Marks = x.MarksOf(domain.ParamMark)
	}
}

// writerOf reports whether x writes to an HTTP response. If that depends on
// what callers pass, it also returns the parameter.
func (in *Interpreter) writerOf(x Operand) (param int, isResponse bool) {
	if x.HasMark(writesResponse) || models.IsResponseWriter(x.Type) || is(x.Type, models.Exchange) {
		return 0, true
	}
	if params := x.MarksOf(domain.ParamMark); len(params) > 0 && isWriter(x.Type) {
		return params[0].Param, true
	}
	return 0, false
}

func isWriter(t types.Type) bool {
	return t != nil && (gotype.HasMethod(t, "Write") || gotype.HasMethod(t, "Encode"))
}

// writerSymbol holds an outlet if the program puts the writer of a response in a field or a parameter.
func writerSymbol(of domain.Symbol) domain.Symbol { return "writer in " + of }

// outletsOf stands for the outlets behind x, if it is a writer of which only the whole program can tell where it writes.
func (in *Interpreter) outletsOf(x Operand) []*domain.Origin {
	param, isResponse := in.writerOf(x)
	if isResponse && in.Frame.Owns(param) {
		return []*domain.Origin{placeholder(writerSymbol(in.paramSymbol(in.Frame.self, param-in.Frame.Base-1)))}
	}
	selector, ok := x.Expr.(*ast.SelectorExpr)
	if !ok || isResponse || !isWriter(x.Type) {
		return nil
	}
	if field, ok := in.Info.Uses[selector.Sel].(*types.Var); ok && field.IsField() {
		return []*domain.Origin{placeholder(writerSymbol(in.fieldSymbol(field)))}
	}
	return nil
}

// putWriter notes that x goes into a field or a parameter of type t, in case it writes to a response.
func (in *Interpreter) putWriter(symbol func() domain.Symbol, t types.Type, x Operand) {
	if x.Expr == nil || !isWriter(t) || models.IsResponseWriter(t) {
		return
	}
	outlets := in.outletsOf(x)
	if param, isResponse := in.writerOf(x); isResponse && param == 0 {
		outlets = []*domain.Origin{domain.HandlerOutlet.At(in.Step(x.Expr, "the writer is that of a response"))}
	}
	if outlets != nil {
		in.put(writerSymbol(symbol()), outlets)
	}
}
