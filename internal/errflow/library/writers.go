package library

import (
	"go/ast"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// This file tells the writers of a response from others.

// writesResponse marks an encoder or the like that writes to a response. That of a buffer points to the buffer.
var writesResponse = domain.MarkKind{Name: "writes a response"}

// wrapWriter makes v a writer that writes to x.
func (l *Library) wrapWriter(v *domain.Value, x source.Operand) {
	buffer, isVariable := l.RefTo(x.Expr)
	switch param, isResponse := l.writerOf(x); {
	case x.Is(models.TextBuffer) && isVariable:
		v.Pointees = []domain.Ref{buffer}
	case l.conduitOfWriter(x) != "":
		v.Marks = []domain.Mark{{Kind: writesConduit, Name: string(l.conduitOfWriter(x))}}
	case isResponse && param == 0:
		v.Marks = []domain.Mark{{Kind: writesResponse}}
	case isResponse:
		v.Marks = x.MarksOf(domain.ParamMark)
	}
}

// writerOf reports whether x writes to an HTTP response. If that depends on
// what callers pass, it also returns the parameter.
func (l *Library) writerOf(x source.Operand) (param int, isResponse bool) {
	if x.HasMark(writesResponse) || models.IsResponseWriter(x.Type) || x.Is(models.Exchange) {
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

// outletsOf stands for the outlets behind x, if it is a writer of which only the whole program can tell where it writes.
func (l *Library) outletsOf(x source.Operand) []*domain.Origin {
	param, isResponse := l.writerOf(x)
	if isResponse && l.Draft.Owns(param) {
		return []*domain.Origin{wiring.Placeholder(wiring.WriterSymbol(l.Wires.ParamSymbol(l.Self, param-l.Base-1)))}
	}
	selector, ok := l.Source(x.Expr).(*ast.SelectorExpr)
	if !ok || isResponse || !isWriter(x.Type) {
		return nil
	}
	if field, ok := l.Info.Uses[selector.Sel].(*types.Var); ok && field.IsField() {
		return []*domain.Origin{wiring.Placeholder(wiring.WriterSymbol(l.Wires.FieldSymbol(field)))}
	}
	return nil
}

// PutWriter notes that x goes into a field or a parameter of type t, in case it writes to a response.
func (l *Library) PutWriter(symbol func() domain.Symbol, t types.Type, x source.Operand) {
	if x.Expr == nil || !isWriter(t) || models.IsResponseWriter(t) {
		return
	}
	outlets := l.outletsOf(x)
	if param, isResponse := l.writerOf(x); isResponse && param == 0 {
		outlets = []*domain.Origin{domain.HandlerOutlet.At(l.Step(x.Expr, "the writer is that of a response"))}
	}
	if outlets != nil {
		l.Wires.Put(wiring.WriterSymbol(symbol()), outlets)
	}
}
