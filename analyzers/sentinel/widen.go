package sentinel

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/genkit"
	"github.com/statuslint/statuslint/internal/proof"
)

// maxNodes bounds the function that is read for each comparison. In a longer one the fix is unsafe.
const maxNodes = 5000

// mayWiden reports whether a comparison or a switch can match a sentinel with
// errors.Is, and take from no other test an error that it now gets.
func mayWiden(pass *check.Pass, test ast.Node, err, sentinel ast.Expr) bool {
	w := widening{pass, sentinel}
	at := pass.Cursor(test)
	if !pass.Proof.IsFixed(sentinel) || !w.isOnlyTest(at, err) {
		return false
	}
	if !w.answers(at, err) {
		return true
	}
	// The outcome leaves the function, so the callers' tests count too.
	decl, ok := proof.EnclosingFunc(at).Node().(*ast.FuncDecl)
	if !ok {
		return false
	}
	for _, use := range pass.Proof.Mentions()[pass.TypesInfo.Defs[decl.Name]] {
		call, isCalled := use.Parent().Node().(*ast.CallExpr)
		switch {
		case use.Node() == decl.Name:
		case !isCalled || use.ParentEdgeKind() != edge.CallExpr_Fun:
			return false
		case slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return w.isError(arg) && !w.isOnlyTest(use.Parent(), arg) }):
			return false
		}
	}
	return true
}

// A widening is the change from == to errors.Is for one sentinel.
type widening struct {
	*check.Pass
	sentinel ast.Expr
}

// answers reports whether the function around a test gets the error from its
// caller, and has a result by which to tell the outcome.
func (w widening) answers(test inspector.Cursor, err ast.Expr) bool {
	v, ok := w.Proof.Object(err).(*types.Var)
	return ok && v.Kind() == types.ParamVar && w.EnclosingSignature(test.Node()).Results().Len() > 0
}

// isOnlyTest reports whether all else that the declaration around a test does
// with errors is sure to be unaffected by it.
func (w widening) isOnlyTest(test inspector.Cursor, err ast.Expr) bool {
	top := test
	for top.ParentEdgeKind() != edge.File_Decls {
		top = top.Parent()
	}
	if method, ok := top.Node().(*ast.FuncDecl); ok && method.Recv != nil && (method.Name.Name == "Is" || method.Name.Name == "As") {
		return false // errors.Is calls it for each error of a chain
	}
	nodes := 0
	for at := range top.Preorder() {
		nodes++
		if nodes > maxNodes || !w.isUnaffected(at, test, err) {
			return false
		}
	}
	return true
}

func (w widening) isUnaffected(at, test inspector.Cursor, err ast.Expr) bool {
	switch node := at.Node().(type) {
	case *ast.BinaryExpr:
		isComparison := (node.Op == token.EQL || node.Op == token.NEQ) && (w.isError(node.X) || w.isError(node.Y))
		return !isComparison || w.isApart(node.X) || w.isApart(node.Y)
	case *ast.SwitchStmt:
		return !w.isError(node.Tag) || !slices.ContainsFunc(node.Body.List, func(clause ast.Stmt) bool {
			return slices.ContainsFunc(clause.(*ast.CaseClause).List, func(option ast.Expr) bool { return !w.isApart(option) })
		})
	case *ast.TypeAssertExpr:
		return !w.isError(node.X) || w.isOther(node.X, err)
	case *ast.IndexExpr:
		return !w.isError(node.Index) || w.TypesInfo.Types[node.Index].IsType()
	case *ast.CallExpr:
		return at == test || w.onlyPassesOn(node) ||
			!slices.ContainsFunc(node.Args, func(arg ast.Expr) bool { return w.isError(arg) && !w.isOther(arg, err) })
	}
	return true
}

func (w widening) isError(expr ast.Expr) bool {
	return expr != nil && proof.IsError(w.TypesInfo.TypeOf(expr))
}

// isOther reports whether expr is a variable that only ever gets the results of
// calls without errors among their arguments, and so is not err in disguise.
func (w widening) isOther(expr, err ast.Expr) bool {
	v, tested := w.Proof.Object(expr), w.Proof.Object(err)
	return v != nil && tested != nil && v != tested && w.isIndependent(v) && w.isIndependent(tested)
}

func (w widening) isIndependent(v types.Object) bool {
	mentions := w.Proof.Mentions()[v]
	return len(mentions) < maxNodes && !slices.ContainsFunc(mentions, func(at inspector.Cursor) bool {
		_, values := proof.Sides(at.Parent().Node())
		return proof.IsWritten(at) && (values == nil || slices.ContainsFunc(values, func(value ast.Expr) bool {
			call, ok := value.(*ast.CallExpr)
			return !ok || slices.ContainsFunc(call.Args, w.isError)
		}))
	})
}

// onlyPassesOn reports whether a call prints or wraps errors, and does not test them.
func (w widening) onlyPassesOn(call *ast.CallExpr) bool {
	callee := w.Proof.Object(call.Fun)
	if callee == nil || callee.Pkg() == nil {
		return w.Proof.IsHarmless(call)
	}
	path := callee.Pkg().Path()
	return slices.Contains([]string{"fmt", "log", "log/slog", "testing"}, path) || genkit.IsPackage(path) && strings.HasSuffix(callee.Name(), "Errorf")
}

// isApart reports whether an error that equals expr is matched by errors.Is just as it is by ==.
func (w widening) isApart(expr ast.Expr) bool {
	if w.TypesInfo.Types[expr].IsNil() {
		return true
	}
	if !w.Proof.IsFixed(expr) {
		return false
	}
	obj := w.Proof.Object(expr)
	if obj == w.Proof.Object(w.sentinel) || slices.Contains(plainErrors, obj.Pkg().Path()) {
		return true
	}
	if values := w.Proof.Values(expr); values != nil && w.Proof.Calls(values[0], "errors.New") {
		return true
	}
	other, own := sentinelOf(w.Pass, expr), sentinelOf(w.Pass, w.sentinel)
	return other != nil && own != nil && !other.IsSubtypeOf(own)
}

// plainErrors are packages whose variables wrap nothing.
var plainErrors = []string{"context", "database/sql", "errors", "io", "io/fs", "net", "net/http", "os"}
