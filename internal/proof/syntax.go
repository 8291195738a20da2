package proof

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// OutsideParens returns the outermost parentheses around an expression, or the expression.
func OutsideParens(at inspector.Cursor) inspector.Cursor {
	for at.ParentEdgeKind() == edge.ParenExpr_X {
		at = at.Parent()
	}
	return at
}

// IdentOf returns the last identifier of x or a.x, and otherwise nil.
func IdentOf(expr ast.Expr) *ast.Ident {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return expr
	case *ast.SelectorExpr:
		return expr.Sel
	}
	return nil
}

// IsWritten reports whether an expression is assigned to or has its address taken.
func IsWritten(at inspector.Cursor) bool {
	switch OutsideParens(at).ParentEdgeKind() {
	case edge.AssignStmt_Lhs, edge.IncDecStmt_X, edge.RangeStmt_Key, edge.RangeStmt_Value:
		return true
	}
	return isAddressed(at)
}

func isAddressed(at inspector.Cursor) bool {
	unary, ok := OutsideParens(at).Parent().Node().(*ast.UnaryExpr)
	return ok && unary.Op == token.AND
}

// Sides returns the two sides of an assignment or a variable declaration.
func Sides(node ast.Node) (left, right []ast.Expr) {
	switch node := node.(type) {
	case *ast.AssignStmt:
		return node.Lhs, node.Rhs
	case *ast.ValueSpec:
		for _, name := range node.Names {
			left = append(left, name)
		}
		return left, node.Values
	}
	return nil, nil
}

// AssignedValue returns the expression assigned to at, or nil if there is no single one.
func AssignedValue(at inspector.Cursor) ast.Expr {
	at = OutsideParens(at)
	kind, i := at.ParentEdge()
	if kind != edge.AssignStmt_Lhs && kind != edge.ValueSpec_Names {
		return nil
	}
	if stmt, ok := at.Parent().Node().(*ast.AssignStmt); ok && stmt.Tok != token.ASSIGN && stmt.Tok != token.DEFINE {
		return nil
	}
	if left, right := Sides(at.Parent().Node()); len(left) == len(right) {
		return ast.Unparen(right[i])
	}
	return nil
}

// EnclosingFunc returns the innermost function around at, or else its file.
func EnclosingFunc(at inspector.Cursor) inspector.Cursor {
	for around := range at.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil), (*ast.File)(nil)) {
		return around
	}
	return at
}

// findJumps returns the functions that have a goto statement.
func findJumps(root inspector.Cursor) map[ast.Node]bool {
	jumps := map[ast.Node]bool{}
	for at := range root.Preorder((*ast.BranchStmt)(nil)) {
		if at.Node().(*ast.BranchStmt).Tok == token.GOTO {
			jumps[EnclosingFunc(at).Node()] = true
		}
	}
	return jumps
}

// IsInterface is types.IsInterface without type parameters.
func IsInterface(t types.Type) bool {
	_, isParam := types.Unalias(t).(*types.TypeParam)
	return t != nil && !isParam && types.IsInterface(t)
}

// IsError reports whether t implements error. The unknown types of cgo do not.
func IsError(t types.Type) bool {
	if t == nil {
		return false
	}
	method, _, _ := types.LookupFieldOrMethod(t, false, nil, "Error")
	return method != nil && types.Implements(t, types.Universe.Lookup("error").Type().Underlying().(*types.Interface))
}
