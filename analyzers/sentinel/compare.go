package sentinel

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/genkit"
)

func checkComparison(pass *check.Pass, expr *ast.BinaryExpr) {
	err, sentinel := expr.X, expr.Y
	if isSentinel(pass, err) {
		err, sentinel = sentinel, err
	}
	if (expr.Op != token.EQL && expr.Op != token.NEQ) || !isSentinel(pass, sentinel) || !mayBeWrapped(pass, err) || walksChain(pass, err) {
		return
	}
	pass.Report(check.Finding{
		Range: expr,
		Message: fmt.Sprintf("%s compares with %s itself: no error that status.Errorf made from it, or that wraps it, is equal; use errors.Is",
			expr.Op, types.ExprString(sentinel)),
		Fix: comparisonFix(pass, expr, err, sentinel),
	})
}

func checkSwitch(pass *check.Pass, stmt *ast.SwitchStmt) {
	if stmt.Tag == nil || !mayBeWrapped(pass, stmt.Tag) || walksChain(pass, stmt.Tag) {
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

func isSubtype(pass *check.Pass, child, parent ast.Expr) bool {
	c, p := sentinelOf(pass, child), sentinelOf(pass, parent)
	return c != nil && p != nil && c.IsSubtypeOf(p)
}

func checkAssertion(pass *check.Pass, assertion *ast.TypeAssertExpr) {
	if !mayBeWrapped(pass, assertion.X) || walksChain(pass, assertion.X) {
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

// walksChain reports whether expr is a variable that a loop around it unwraps, link by link.
func walksChain(pass *check.Pass, expr ast.Expr) bool {
	variable := pass.Proof.Object(expr)
	for loop := range pass.Cursor(expr).Enclosing((*ast.ForStmt)(nil)) {
		for at := range loop.Preorder((*ast.AssignStmt)(nil)) {
			stmt := at.Node().(*ast.AssignStmt)
			if call, ok := stmt.Rhs[0].(*ast.CallExpr); ok && variable != nil && pass.Proof.Object(stmt.Lhs[0]) == variable {
				if fn := typeutil.Callee(pass.TypesInfo, call); fn != nil && fn.Name() == "Unwrap" {
					return true
				}
			}
		}
	}
	return false
}
