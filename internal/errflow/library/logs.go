package library

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// This file finds the errors that go nowhere but to a log.

// Discard notes that an operand is only logged or printed. An error that is built for that loses nothing.
func (l *Library) Discard(x source.Operand) {
	l.noteHarmless(x.Expr)
	if u := l.Events.Flatten(l.Source(x.Expr)); u != nil && u.Construction != nil {
		u.IsWithdrawn = true
		if relabel := u.Construction.Relabel; relabel != nil {
			relabel.IsWithdrawn = true
		}
	}
}

// noteHarmless notes that an expression is only written down or compared with nil, and so are the parts of a text.
func (l *Library) noteHarmless(expr ast.Expr) {
	switch expr := l.Source(expr).(type) {
	case *ast.Ident:
		if v := l.LocalVariable(expr); v != nil && v.Kind() == types.ParamVar {
			if l.harmless == nil {
				l.harmless = map[*ast.Ident]bool{}
			}
			l.harmless[expr] = true
		}
	case *ast.CallExpr:
		fn, _ := typeutil.Callee(l.Info, expr).(*types.Func)
		if role := l.Model(fn).Role; role == models.Print || role == models.FormatText || role == models.FormatWrapping {
			for _, arg := range expr.Args {
				l.noteHarmless(arg)
			}
		}
	}
}

// LoggedParams returns the parameters of the function at hand that can hold an error, and that go nowhere but to a log.
func (l *Library) LoggedParams() (logged domain.Params) {
	if len(l.harmless) == 0 {
		return 0
	}
	counts := map[*types.Var]int{}
	for id := range l.harmless {
		counts[l.LocalVariable(id)]++
	}
	for i, param := range gotype.Parameters(l.Signature)[:l.Count] {
		if (gotype.IsError(param.Type()) || gotype.IsAny(param.Type())) && counts[param] == l.Mentions(param) {
			logged |= domain.ParamSet(l.Base + 1 + i)
		}
	}
	return logged
}
