package sentinel

import (
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow/trackers/errortests"
	"github.com/statuslint/statuslint/internal/genkit"
)

// No fix here is safe: errors.Is is meant to match more, and what it matches may then pass for a success.

// comparisonOf returns how a comparison is written, where a finding of it stands, and its fix.
func comparisonOf(pass *check.Pass, t errortests.Test) (operator string, at analysis.Range, fix func() *check.Fix) {
	if expr, ok := t.Node.(*ast.BinaryExpr); ok {
		return expr.Op.String(), expr, func() *check.Fix { return comparisonFix(pass, expr, t.X.Expr, t.Target.Expr) }
	}
	stmt := pass.Cursor(t.Node).Parent().Parent().Parent().Node().(*ast.SwitchStmt)
	return "switch", check.Span{From: stmt.Pos(), To: stmt.Tag.End()}, func() *check.Fix { return switchFix(pass, stmt) }
}

// comparisonFix rewrites
//
//	err != status.ErrNotFound
//	!errors.Is(err, status.ErrNotFound)
func comparisonFix(pass *check.Pass, expr *ast.BinaryExpr, err, sentinel ast.Expr) *check.Fix {
	if !pass.IsPlainBool(expr) {
		return nil
	}
	call, edits := edit.Qualify(pass.Pass, expr.Pos(), "errors", "Is")
	if call += "Is("; expr.Op == token.NEQ {
		call = "!" + call
	}
	from, to := expr.X.End(), expr.Y.Pos()
	if err == expr.X {
		edits = append(edits, edit.Insert(expr.Pos(), call), edit.ReplaceRange(from, to, ", "), edit.Insert(expr.End(), ")"))
	} else {
		from = expr.Pos()
		edits = append(edits, edit.ReplaceRange(from, to, call), edit.Insert(expr.End(), ", "+edit.Text(pass.Pass, sentinel)+")"))
	}
	if edit.HasComment(pass.File(expr), from, to) {
		return nil
	}
	return &check.Fix{Message: "Use errors.Is", Edits: edits}
}

// switchFix rewrites
//
//	switch err { case nil: ...; case status.ErrNotFound: ... }
//	switch { case err == nil: ...; case errors.Is(err, status.ErrNotFound): ... }
func switchFix(pass *check.Pass, stmt *ast.SwitchStmt) *check.Fix {
	// Any other tag would be evaluated once for each case.
	err, ok := stmt.Tag.(*ast.Ident)
	if !ok || edit.HasComment(pass.File(stmt), err.Pos(), stmt.Body.Lbrace) {
		return nil
	}
	prefix, edits := edit.Qualify(pass.Pass, err.Pos(), "errors", "Is")
	edits = append(edits, edit.Delete(err.Pos(), stmt.Body.Lbrace))
	for _, clause := range stmt.Body.List {
		for _, option := range clause.(*ast.CaseClause).List {
			if genkit.IsSentinel(pass.TypesInfo.TypeOf(option)) || pass.Flow.At(option).AsSentinel() != nil {
				edits = append(edits, edit.Insert(option.Pos(), prefix+"Is("+err.Name+", "), edit.Insert(option.End(), ")"))
			} else {
				edits = append(edits, edit.Insert(option.Pos(), err.Name+" == "))
			}
		}
	}
	return &check.Fix{Message: "Use errors.Is in each case", Edits: edits}
}

// swapFix puts the arguments of errors.Is in order.
func swapFix(pass *check.Pass, err, target ast.Expr) *check.Fix {
	return &check.Fix{Message: "Swap the arguments", Edits: []analysis.TextEdit{
		edit.Replace(err, edit.Text(pass.Pass, target)), edit.Replace(target, edit.Text(pass.Pass, err)),
	}}
}
