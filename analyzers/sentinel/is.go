package sentinel

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/genkit"
)

// An isCall is a call of errors.Is with a sentinel that alone selects a branch.
type isCall struct {
	call   *ast.CallExpr
	branch ast.Node
}

// maxEarlier bounds the calls that a later one is compared with.
const maxEarlier = 64

// checkIs checks a call of errors.Is, and adds it to the earlier ones of its declaration.
func checkIs(pass *check.Pass, call *ast.CallExpr, earlier []isCall) []isCall {
	err, target := call.Args[0], call.Args[1]
	switch {
	case isGlobal(pass, err) && isSentinel(pass, err) && !isSentinel(pass, target) && !isGlobal(pass, target):
		pass.Report(check.Finding{
			Range:   call,
			Message: fmt.Sprintf("errors.Is looks for the error inside %s: it is false for all that status.Errorf made; swap the arguments", types.ExprString(err)),
			Fix:     swapFix(pass, err, target),
		})
	case isMadeOnTheSpot(pass, target):
		pass.Report(check.Finding{
			Range:   target,
			Message: "errors.Is looks for a value that is made right here: it is always false; compare with a sentinel declared at package level",
		})
	default:
		checkOrder(pass, call, earlier)
	}
	if branch := branchOf(pass, call); branch != nil && sentinelOf(pass, target) != nil {
		earlier = append(earlier, isCall{call, branch})
	}
	return earlier[max(0, len(earlier)-maxEarlier):]
}

func isMadeOnTheSpot(pass *check.Pass, expr ast.Expr) bool {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.UnaryExpr:
		_, isLiteral := expr.X.(*ast.CompositeLit)
		return isLiteral && genkit.IsError(pass.TypesInfo.TypeOf(expr))
	case *ast.CallExpr:
		makers := []models.Role{models.Subtype, models.NewSentinel, models.Errorf, models.PublicErrorf, models.NewError, models.NewPublicError}
		return slices.Contains(makers, models.RoleOf(typeutil.StaticCallee(pass.TypesInfo, expr)))
	}
	return false
}

// branchOf returns the code that runs whenever the condition holds, or nil.
func branchOf(pass *check.Pass, condition ast.Expr) ast.Node {
	cursor := pass.Cursor(condition)
	switch parent := cursor.Parent().Node().(type) {
	case *ast.BinaryExpr:
		if parent.Op == token.LOR {
			return branchOf(pass, parent)
		}
	case *ast.ParenExpr:
		return branchOf(pass, parent)
	case *ast.IfStmt:
		return parent
	case *ast.CaseClause:
		if kind, _ := cursor.ParentEdge(); kind == edge.CaseClause_List {
			return parent
		}
	}
	return nil
}

// checkOrder reports a test for a subtype whose parent has been ruled out.
func checkOrder(pass *check.Pass, call *ast.CallExpr, earlier []isCall) {
	for _, above := range earlier {
		taken := above.branch
		if stmt, ok := taken.(*ast.IfStmt); ok {
			taken = stmt.Body
		}
		if call.Pos() < taken.End() || !isSubtype(pass, call.Args[1], above.call.Args[1]) || !sameVariable(pass, call.Args[0], above.call.Args[0]) {
			continue
		}
		parent, origins := sentinelOf(pass, above.call.Args[1]), pass.Flow.At(call.Args[0]).Origins
		if slices.ContainsFunc(origins, func(o *domain.Origin) bool { return !slices.Contains(o.Not, parent.Matches[0]) }) {
			continue
		}
		pass.Report(check.Finding{
			Range: call,
			Message: fmt.Sprintf("%s is a subtype of %s, which is handled above: this case is never reached; test for the subtype first",
				types.ExprString(call.Args[1]), types.ExprString(above.call.Args[1])),
			Path: []domain.Step{pass.Step(above.call, "this also matches the subtype")},
		})
		return
	}
}

func sameVariable(pass *check.Pass, a, b ast.Expr) bool {
	x, _ := ast.Unparen(a).(*ast.Ident)
	y, _ := ast.Unparen(b).(*ast.Ident)
	return pass.TypesInfo.Uses[x] == pass.TypesInfo.Uses[y] && types.ExprString(a) == types.ExprString(b)
}
