package dropped

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// checkHandlers reports the calls of a genkit.HandlerFunc whose error does not reach the client.
func checkHandlers(pass *check.Pass) {
	isMade := func(expr ast.Expr) bool {
		call, ok := ast.Unparen(expr).(*ast.CallExpr)
		return ok && models.LeavesFailuresToCaller(typeutil.Callee(pass.TypesInfo, call))
	}
	for at := range pass.Root.Preorder((*ast.CallExpr)(nil)) {
		call := at.Node().(*ast.CallExpr)
		if len(call.Args) != 2 || !models.IsResponseWriter(pass.TypesInfo.TypeOf(call.Args[0])) || pass.InTest(call) {
			continue
		}
		if (isMade(call.Fun) || slices.ContainsFunc(pass.Proof.Values(call.Fun), isMade)) && goesNowhere(pass, at) && !isAnsweredLater(pass, at) {
			pass.Report(check.Finding{
				Range:   call,
				Message: "the error of genkit.HandlerFunc is not sent: a failure is answered with an empty 200; use genkit.Handler, or write the error's code",
			})
		}
	}
}

// isAnsweredLater reports whether the call's writer is used below it, as a recorder is.
func isAnsweredLater(pass *check.Pass, call inspector.Cursor) bool {
	writer := pass.Proof.Object(call.Node().(*ast.CallExpr).Args[0])
	for around := range call.Enclosing((*ast.BlockStmt)(nil), (*ast.CaseClause)(nil)) {
		return writer != nil && slices.ContainsFunc(pass.Proof.Mentions()[writer], func(mention inspector.Cursor) bool {
			return mention.Node().Pos() > call.Node().End() && around.Contains(mention)
		})
	}
	return false
}
