package unclassified

import (
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/fmtverb"
	"github.com/statuslint/statuslint/internal/mend"
)

// A writer writes the fix of the error that a call makes or gets.
type writer struct {
	*mend.Writer
	call *ast.CallExpr
}

func (w *writer) constructor() string {
	if w.Genkit.HasStatus {
		return w.Status("Errorf")
	}
	return w.Status("NewError")
}

// constant spells a status as the constructor takes it.
func (w *writer) constant(s codes.Status) string {
	if w.Genkit.HasStatus {
		return w.Status(s.SentinelName())
	}
	return w.StatusName(s)
}

// named does the same for an expression that gives the name of a status.
func (w *writer) named(name string) string {
	if w.Genkit.HasStatus {
		return w.Status("Base") + "(" + name + ")"
	}
	return name
}

// wrapVerb is the verb under which the constructor wraps an error. core.NewError has no %w, and wraps its last error.
func (w *writer) wrapVerb() string {
	if w.Genkit.HasStatus {
		return "%w"
	}
	return "%v"
}

// withoutWrapVerb spells a format for core.NewError, if that would wrap the same operand.
func (w *writer) withoutWrapVerb(message []ast.Expr) (format string, ok bool) {
	literal, ok := message[0].(*ast.BasicLit)
	if !ok {
		return "", false
	}
	operands := message[1:]
	isError := func(x ast.Expr) bool { return gotype.IsError(w.TypesInfo.TypeOf(x)) }
	format = literal.Value
	for _, verb := range fmtverb.Parse(format, len(operands)).Verbs {
		if verb.Char != 'w' {
			continue
		}
		if verb.Operand < 0 || slices.ContainsFunc(operands[verb.Operand+1:], isError) {
			return "", false
		}
		format = format[:verb.End-1] + "v" + format[verb.End:]
	}
	return format, true
}
