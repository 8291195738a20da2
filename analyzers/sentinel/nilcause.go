package sentinel

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// checkNilCauses reports an error that is wrapped where it is nil.
func checkNilCauses(pass *check.Pass) {
	for _, use := range errflow.Uses[domain.Flatten](pass.Flow) {
		built := use.Construction
		if built == nil || pass.InTest(use.Node) {
			continue
		}
		passesNilOn := models.RoleOf(typeutil.StaticCallee(pass.TypesInfo, built.Call)) == models.Annotate
		for _, p := range built.Operands {
			if !p.Wrapped || p.Expr == nil || (len(p.Verbs) == 0 && !passesNilOn) {
				continue
			}
			if message := nilCauseMessage(pass, built, p, passesNilOn); message != "" {
				pass.Report(check.Finding{Range: p.Expr, Message: message})
			}
		}
	}
}

func nilCauseMessage(pass *check.Pass, built *interpreter.Construction, cause interpreter.Part, passesNilOn bool) string {
	name := types.ExprString(cause.Expr)
	switch isNil := pass.IsProvenNil(cause.Expr); {
	case isNil && passesNilOn:
		return fmt.Sprintf("%s is nil here: %s returns nil for it, so a failure passes for a success; make a new error", name, built.Name)
	case isNil:
		return fmt.Sprintf("%s is nil here: the new error has no cause, and its text shows <nil>; wrap the error that failed, or leave it out", name)
	case !passesNilOn && isReturnedUnchecked(pass, built.Call, cause):
		return fmt.Sprintf("%s is wrapped with no check for nil: %s makes an error even then, so a success becomes a failure; wrap it only if %s != nil",
			name, built.Name, name)
	}
	return ""
}

// isReturnedUnchecked recognises
//
//	text, err := generate()
//	return text, fmt.Errorf("generate: %w", err)
func isReturnedUnchecked(pass *check.Pass, call *ast.CallExpr, cause interpreter.Part) bool {
	at, variable := pass.Cursor(call), pass.Proof.Object(cause.Expr)
	if variable == nil || cause.Value.Nil != domain.MaybeNil || at.ParentEdgeKind() != edge.ReturnStmt_Results {
		return false
	}
	exit := at.Parent()
	for previous, ok := exit.PrevSibling(); ok; previous, ok = previous.PrevSibling() {
		switch stmt := previous.Node().(type) {
		case *ast.ExprStmt, *ast.DeferStmt:
		case *ast.AssignStmt:
			if !slices.ContainsFunc(stmt.Lhs, func(target ast.Expr) bool { return pass.Proof.Object(target) == variable }) {
				continue
			}
			// Under a condition, a call that gives only an error may be there to tell what has gone wrong.
			isUnconditional := exit.Parent().Parent() == gosyntax.EnclosingFunc(exit) && !hasOtherReturnOfSuccess(pass, exit.Parent().Node())
			source, isCall := ast.Unparen(stmt.Rhs[0]).(*ast.CallExpr)
			return isCall && !getsError(pass, source) && (isUnconditional || returnsAnyOf(pass, exit.Node(), stmt.Lhs[:len(stmt.Lhs)-1]))
		default:
			return false
		}
	}
	return false
}

// hasOtherReturnOfSuccess reports whether a body returns a nil error somewhere, so that its end may be for failures.
func hasOtherReturnOfSuccess(pass *check.Pass, body ast.Node) bool {
	for n := range ast.Preorder(body) {
		if exit, ok := n.(*ast.ReturnStmt); ok && len(exit.Results) > 0 && pass.TypesInfo.Types[exit.Results[len(exit.Results)-1]].IsNil() {
			return true
		}
	}
	return false
}

func getsError(pass *check.Pass, call *ast.CallExpr) bool {
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return gotype.HoldsErrors(pass.TypesInfo.TypeOf(arg)) })
}

// returnsAnyOf reports whether a result before the error is made from one of the variables.
func returnsAnyOf(pass *check.Pass, exit ast.Node, variables []ast.Expr) bool {
	results := exit.(*ast.ReturnStmt).Results
	for _, result := range results[:len(results)-1] {
		for n := range ast.Preorder(result) {
			id, ok := n.(*ast.Ident)
			if ok && slices.ContainsFunc(variables, func(v ast.Expr) bool { return pass.Proof.Object(v) == pass.TypesInfo.Uses[id] }) {
				return true
			}
		}
	}
	return false
}
