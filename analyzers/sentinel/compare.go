package sentinel

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/genkit"
)

func checkComparison(pass *check.Pass, expr *ast.BinaryExpr) {
	err, sentinel := expr.X, expr.Y
	if isSentinel(pass, err) {
		err, sentinel = sentinel, err
	}
	if (expr.Op != token.EQL && expr.Op != token.NEQ) || !isSentinel(pass, sentinel) || !mayBeWrapped(pass, err) {
		return
	}
	pass.Report(check.Finding{
		Range: expr,
		Message: fmt.Sprintf("%s compares with %s itself: no error that status.Errorf made from it, or that wraps it, is equal; use errors.Is",
			expr.Op, types.ExprString(sentinel)),
		Fix: comparisonFix(pass, expr, err, sentinel),
	})
}

// comparisonFix rewrites
//
//	err != status.ErrNotFound
//	!errors.Is(err, status.ErrNotFound)
func comparisonFix(pass *check.Pass, expr *ast.BinaryExpr, err, sentinel ast.Expr) *check.Fix {
	// A comparison is an untyped boolean, and a call is not.
	if !types.Identical(types.Default(pass.TypesInfo.TypeOf(expr)), types.Typ[types.Bool]) {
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
	// Swapping the operands keeps the order of evaluation only if one is a plain variable.
	return &check.Fix{Message: "Use errors.Is", Safe: err == expr.X || isGlobal(pass, sentinel), Edits: edits}
}

func checkSwitch(pass *check.Pass, stmt *ast.SwitchStmt) {
	if stmt.Tag == nil || !mayBeWrapped(pass, stmt.Tag) {
		return
	}
	var options []ast.Expr
	for _, clause := range stmt.Body.List {
		options = append(options, clause.(*ast.CaseClause).List...)
	}
	if i := slices.IndexFunc(options, func(option ast.Expr) bool { return isSentinel(pass, option) }); i >= 0 {
		pass.Report(check.Finding{
			Range: check.Span{From: stmt.Pos(), To: stmt.Tag.End()},
			Message: fmt.Sprintf("switch compares with %s itself: no error that status.Errorf made from it, or that wraps it, is equal; use errors.Is",
				types.ExprString(options[i])),
			Fix: switchFix(pass, stmt, options),
		})
	}
}

// switchFix rewrites
//
//	switch err { case nil: ...; case status.ErrNotFound: ... }
//	switch { case err == nil: ...; case errors.Is(err, status.ErrNotFound): ... }
func switchFix(pass *check.Pass, stmt *ast.SwitchStmt, options []ast.Expr) *check.Fix {
	// Any other tag would be evaluated once for each case.
	err, ok := stmt.Tag.(*ast.Ident)
	if !ok || edit.HasComment(pass.File(stmt), err.Pos(), stmt.Body.Lbrace) {
		return nil
	}
	prefix, edits := edit.Qualify(pass.Pass, err.Pos(), "errors", "Is")
	edits = append(edits, edit.Delete(err.Pos(), stmt.Body.Lbrace))
	safe := true
	for i, option := range options {
		var change []analysis.TextEdit
		if isSentinel(pass, option) {
			change = []analysis.TextEdit{edit.Insert(option.Pos(), prefix+"Is("+err.Name+", "), edit.Insert(option.End(), ")")}
			// A parent would now take the errors of a subtype further down.
			safe = safe && !slices.ContainsFunc(options[:i], func(above ast.Expr) bool { return isSubtype(pass, option, above) })
		} else {
			change = []analysis.TextEdit{edit.Insert(option.Pos(), err.Name+" == ")}
		}
		edits = append(edits, change...)
	}
	return &check.Fix{Message: "Use errors.Is in each case", Safe: safe, Edits: edits}
}

func isSubtype(pass *check.Pass, child, parent ast.Expr) bool {
	c, p := sentinelOf(pass, child), sentinelOf(pass, parent)
	return c != nil && p != nil && c.IsSubtypeOf(p)
}

func checkAssertion(pass *check.Pass, assertion *ast.TypeAssertExpr) {
	if !mayBeWrapped(pass, assertion.X) {
		return
	}
	asserted := []ast.Expr{assertion.Type}
	if assertion.Type == nil {
		asserted = nil
		for cursor := range pass.Cursor(assertion).Enclosing((*ast.TypeSwitchStmt)(nil)) {
			for _, clause := range cursor.Node().(*ast.TypeSwitchStmt).Body.List {
				asserted = append(asserted, clause.(*ast.CaseClause).List...)
			}
			break
		}
	}
	for _, t := range asserted {
		if !genkit.IsError(pass.TypesInfo.TypeOf(t)) {
			continue
		}
		var at ast.Node = assertion
		if assertion.Type == nil {
			at = t
		}
		pass.Report(check.Finding{
			Range:   at,
			Message: fmt.Sprintf("a type assertion to %s sees only the outermost error: it fails once anything wraps it; use errors.As", types.ExprString(t)),
		})
	}
}
