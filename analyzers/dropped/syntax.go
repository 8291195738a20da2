package dropped

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

func mentions(pass *check.Pass, root ast.Node, variable types.Object) bool {
	for n := range ast.Preorder(root) {
		if id, ok := n.(*ast.Ident); ok && pass.TypesInfo.Uses[id] == variable {
			return true
		}
	}
	return false
}

// literalOf returns the T{...} of T{...} or &T{...}, and otherwise nil.
func literalOf(expr ast.Expr) *ast.CompositeLit {
	if address, ok := ast.Unparen(expr).(*ast.UnaryExpr); ok && address.Op == token.AND {
		expr = address.X
	}
	lit, _ := ast.Unparen(expr).(*ast.CompositeLit)
	return lit
}

// isEmpty recognises nil, "", 0, false and a literal with no elements.
func isEmpty(pass *check.Pass, expr ast.Expr) bool {
	if value := pass.TypesInfo.Types[expr].Value; value != nil {
		return slices.Contains([]string{`""`, "0", "false"}, value.ExactString())
	}
	lit := literalOf(expr)
	return pass.TypesInfo.Types[expr].IsNil() || (lit != nil && len(lit.Elts) == 0)
}

// isLabelled reports whether a result is a fixed one, or has a fixed field that may
// say that it is not whole, as in Answer{Text: text, Partial: true}.
func isLabelled(pass *check.Pass, result ast.Expr) bool {
	if lit := literalOf(result); lit != nil {
		return slices.ContainsFunc(lit.Elts, func(element ast.Expr) bool {
			pair, ok := element.(*ast.KeyValueExpr)
			return ok && literalOf(pair.Value) == nil && isLabelled(pass, pair.Value)
		})
	}
	value := pass.TypesInfo.Types[result].Value
	return value != nil && !isEmpty(pass, result) && (value.Kind() != constant.String || constant.StringVal(value) != models.NormalFinish)
}

// goesNowhere reports whether the error of a call is discarded, or is only logged:
//
//	_ = call()
//	if err := call(); err != nil { log.Print(err) }
func goesNowhere(pass *check.Pass, call inspector.Cursor) bool {
	parent := call.Parent()
	switch n := parent.Node().(type) {
	case *ast.ExprStmt:
		return true
	case *ast.AssignStmt:
		if len(n.Lhs) != 1 || types.ExprString(n.Lhs[0]) == "_" {
			return len(n.Lhs) == 1
		}
		variable, ok := pass.TypesInfo.Defs[gosyntax.IdentOf(n.Lhs[0])].(*types.Var)
		return ok && !slices.ContainsFunc(pass.Proof.Mentions()[variable], func(mention inspector.Cursor) bool {
			return mention.Node() != n.Lhs[0] && !leadsToLog(pass, mention)
		})
	}
	return leadsToLog(pass, call)
}

// leadsToLog reports whether an error is logged, or is compared with nil only to log something.
func leadsToLog(pass *check.Pass, err inspector.Cursor) bool {
	if test, ok := err.Parent().Node().(*ast.BinaryExpr); ok && err.Parent().ParentEdgeKind() == edge.IfStmt_Cond {
		branch := err.Parent().Parent().Node().(*ast.IfStmt)
		return test.Op == token.NEQ && branch.Else == nil && !slices.ContainsFunc(branch.Body.List, func(stmt ast.Stmt) bool {
			exit, returns := stmt.(*ast.ReturnStmt)
			return !isLog(pass, stmt) && (!returns || len(exit.Results) > 0 || pass.EnclosingSignature(stmt).Results().Len() > 0)
		})
	}
	for around := range err.Enclosing() {
		if stmt, ok := around.Node().(ast.Stmt); ok {
			return isLog(pass, stmt)
		}
	}
	return false
}

func isLog(pass *check.Pass, stmt ast.Stmt) bool {
	expr, ok := stmt.(*ast.ExprStmt)
	if !ok {
		return false
	}
	call, ok := expr.X.(*ast.CallExpr)
	if !ok {
		return false
	}
	fn, ok := typeutil.Callee(pass.TypesInfo, call).(*types.Func)
	if !ok || models.RoleOf(fn) != models.NoRole {
		return models.RoleOf(fn) == models.Log
	}
	return fn.Pkg() != pass.Pkg && guess.IsLogger(fn.Name()) && gotype.ErrorIndex(fn.Signature().Results()) < 0 && !isHandler(fn.Signature())
}

// bodyOf returns the body of a function or function literal, which may be nil.
func bodyOf(function ast.Node) *ast.BlockStmt {
	switch function := function.(type) {
	case *ast.FuncDecl:
		return function.Body
	case *ast.FuncLit:
		return function.Body
	}
	return nil
}

// declarationOf returns the declaration of a function of this package.
func declarationOf(pass *check.Pass, obj types.Object) (inspector.Cursor, bool) {
	if fn, ok := obj.(*types.Func); ok && fn.Pkg() == pass.Pkg {
		for _, mention := range pass.Proof.Mentions()[fn.Origin()] {
			if mention.ParentEdgeKind() == edge.FuncDecl_Name {
				return mention.Parent(), bodyOf(mention.Parent().Node()) != nil
			}
		}
	}
	return inspector.Cursor{}, false
}
