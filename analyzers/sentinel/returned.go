package sentinel

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/genkit"
)

// checkLiteral reports the status.Error literals that a returned value can be.
func checkLiteral(pass *check.Pass, result ast.Expr) {
	if !pass.Flow.Genkit.HasStatus {
		return // there are no sentinels yet
	}
	for _, o := range pass.Flow.At(result).Origins {
		lit, ok := interpreter.LocalNode(o).(*ast.CompositeLit)
		if !ok || !genkit.IsError(pass.TypesInfo.TypeOf(lit)) || len(o.Matches) > 0 || isDecodedInto(pass, lit) {
			continue
		}
		sentinel := "a sentinel"
		if o.Sentinel != nil {
			sentinel = o.Sentinel.String()
		}
		pass.Report(check.Finding{
			Range:   lit,
			Message: fmt.Sprintf("a status.Error literal has no sentinel: errors.Is with %s is false for it; use status.Errorf", sentinel),
		})
	}
}

// isDecodedInto reports whether a literal is only the target of a decoder, as in
//
//	e := &status.Error{}
//	json.Unmarshal(body, e)
func isDecodedInto(pass *check.Pass, lit *ast.CompositeLit) bool {
	withAddress := func(at inspector.Cursor) inspector.Cursor {
		if at.ParentEdgeKind() == edge.UnaryExpr_X {
			return at.Parent()
		}
		return at
	}
	value := withAddress(pass.Cursor(lit))
	targets, values := gosyntax.Sides(value.Parent().Node())
	if len(targets) != len(values) || len(targets) == 0 {
		return false
	}
	_, i := value.ParentEdge()
	return slices.ContainsFunc(pass.Proof.Mentions()[pass.Proof.Object(targets[i])], func(mention inspector.Cursor) bool {
		call, ok := withAddress(mention).Parent().Node().(*ast.CallExpr)
		return ok && models.Of(typeutil.StaticCallee(pass.TypesInfo, call)).Has(models.Parses)
	})
}

// checkTypedNil reports a *status.Error that may be nil and becomes an error.
func checkTypedNil(pass *check.Pass, expr ast.Expr) {
	t := pass.TypesInfo.TypeOf(expr)
	if !genkit.IsError(t) || !gotype.IsPointer(t) {
		return
	}
	nilness := pass.Flow.At(expr).Nil
	if call, ok := ast.Unparen(expr).(*ast.CallExpr); ok && models.RoleOf(typeutil.StaticCallee(pass.TypesInfo, call)) == models.Convert && len(call.Args) == 1 {
		// An error parameter is there to be nil at times.
		if _, isVariable := call.Args[0].(*ast.Ident); isVariable && nilness == domain.NilUnseen {
			nilness = domain.MaybeNil
		}
	}
	if nilness == domain.MaybeNil && pass.BecomesError(expr) && !isUnderVerdict(pass, expr) {
		pass.Report(check.Finding{
			Range: expr,
			Message: fmt.Sprintf("%s may be a nil pointer, which is not a nil error: a success becomes a failure, and clients get 500; check it for nil first",
				types.ExprString(expr)),
		})
	}
}

// isUnderVerdict reports whether expr is a result's Error in a function that has
// looked at the same result's FinishReason or Status, which says whether it is set.
func isUnderVerdict(pass *check.Pass, expr ast.Expr) bool {
	field, ok := ast.Unparen(expr).(*ast.SelectorExpr)
	if !ok {
		return false
	}
	for cursor := range pass.Cursor(expr).Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		for n := range ast.Preorder(cursor.Node()) {
			other, ok := n.(*ast.SelectorExpr)
			if ok && other.Pos() < expr.Pos() && (other.Sel.Name == "FinishReason" || other.Sel.Name == "Status") && sameVariable(pass, other.X, field.X) {
				return true
			}
		}
	}
	return false
}
