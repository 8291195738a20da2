package msgmatch

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/fmtverb"
)

// onlyChoosesWording reports whether a condition is that of an if statement after which the
// function returns the same error, wrapped by fmt.Errorf, whichever branch runs.
func onlyChoosesWording(pass *check.Pass, condition ast.Node) bool {
	at := pass.Cursor(condition)
	if at.ParentEdgeKind() != edge.IfStmt_Cond {
		return false
	}
	for at = at.Parent(); at.ParentEdgeKind() == edge.IfStmt_Else; {
		at = at.Parent()
	}
	var returns []*ast.ReturnStmt
	if !collectReturns(pass, at, &returns) {
		return false
	}
	first := rewording(pass, returns[0])
	return len(first) > 0 && !slices.ContainsFunc(returns, func(r *ast.ReturnStmt) bool {
		return !slices.EqualFunc(rewording(pass, r), first, isSameText)
	})
}

// collectReturns adds the returns in which the code from a statement on ends. It reports false
// if that code does more than branch, log and fill in tables.
func collectReturns(pass *check.Pass, at inspector.Cursor, returns *[]*ast.ReturnStmt) bool {
	switch stmt := at.Node().(type) {
	case *ast.ReturnStmt:
		*returns = append(*returns, stmt)
		return true
	case *ast.BlockStmt:
		first, ok := at.FirstChild()
		return ok && collectReturns(pass, first, returns)
	case *ast.IfStmt:
		if stmt.Init != nil || !collectReturns(pass, at.Child(stmt.Body), returns) {
			return false
		}
		if stmt.Else != nil {
			return collectReturns(pass, at.Child(stmt.Else), returns)
		}
	default:
		if !isNote(pass, stmt) {
			return false
		}
	}
	for at.ParentEdgeKind() == edge.IfStmt_Else {
		at = at.Parent()
	}
	next, ok := at.NextSibling()
	return ok && collectReturns(pass, next, returns)
}

// isNote reports whether a statement writes to a log, or to an entry with a constant key.
func isNote(pass *check.Pass, stmt ast.Node) bool {
	switch stmt := stmt.(type) {
	case *ast.AssignStmt:
		entry, ok := stmt.Lhs[0].(*ast.IndexExpr)
		return ok && len(stmt.Lhs) == 1 && pass.TypesInfo.Types[entry.Index].Value != nil
	case *ast.ExprStmt:
		if call, ok := stmt.X.(*ast.CallExpr); ok {
			callee := typeutil.Callee(pass.TypesInfo, call)
			return callee != nil && guess.IsLogger(callee.Name()) && !guess.Exits(callee.Name())
		}
	}
	return false
}

// rewording returns the results of a return, with the operand under %w in place of a final fmt.Errorf. It is nil if there is no such call.
func rewording(pass *check.Pass, stmt *ast.ReturnStmt) []ast.Expr {
	last := len(stmt.Results) - 1
	if last < 0 {
		return nil
	}
	call, ok := stmt.Results[last].(*ast.CallExpr)
	if !ok || !pass.IsCallOf(call, "fmt", "Errorf") || len(call.Args) < 2 {
		return nil
	}
	format := pass.TypesInfo.Types[call.Args[0]].Value
	if format == nil {
		return nil
	}
	results := slices.Clone(stmt.Results[:last])
	for _, verb := range fmtverb.Parse(constant.StringVal(format), len(call.Args)-1).Verbs {
		if verb.Char == 'w' && verb.Operand >= 0 && verb.Operand < len(call.Args)-1 {
			results = append(results, call.Args[1+verb.Operand])
		}
	}
	if len(results) != last+1 {
		return nil
	}
	return results
}

func isSameText(a, b ast.Expr) bool { return types.ExprString(a) == types.ExprString(b) }
