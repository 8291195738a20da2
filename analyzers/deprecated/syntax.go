package deprecated

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

// outsideParens returns the outermost parentheses around an expression, or the expression.
func outsideParens(at inspector.Cursor) inspector.Cursor {
	for at.ParentEdgeKind() == edge.ParenExpr_X {
		at = at.Parent()
	}
	return at
}

// identOf returns the last identifier of x or a.x, and otherwise nil.
func identOf(expr ast.Expr) *ast.Ident {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return expr
	case *ast.SelectorExpr:
		return expr.Sel
	}
	return nil
}

// isWritten reports whether an expression is assigned to or has its address taken.
func isWritten(at inspector.Cursor) bool {
	at = outsideParens(at)
	switch at.ParentEdgeKind() {
	case edge.AssignStmt_Lhs, edge.IncDecStmt_X, edge.RangeStmt_Key, edge.RangeStmt_Value:
		return true
	case edge.UnaryExpr_X:
		return at.Parent().Node().(*ast.UnaryExpr).Op == token.AND
	}
	return false
}

// sides returns the two sides of an assignment or a variable declaration.
func sides(node ast.Node) (left, right []ast.Expr) {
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

// assignedValue returns the expression assigned to at, or nil if there is no single one.
func assignedValue(at inspector.Cursor) ast.Expr {
	at = outsideParens(at)
	kind, i := at.ParentEdge()
	left, right := sides(at.Parent().Node())
	if (kind == edge.AssignStmt_Lhs || kind == edge.ValueSpec_Names) && len(left) == len(right) {
		return ast.Unparen(right[i])
	}
	return nil
}

// enclosingFunc returns the innermost function around at, or else its file.
func enclosingFunc(at inspector.Cursor) inspector.Cursor {
	for around := range at.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil), (*ast.File)(nil)) {
		return around
	}
	return at
}

// typeOf is never nil, though a package that uses cgo may lack some types.
func (c *checker) typeOf(expr ast.Expr) types.Type {
	if t := c.TypesInfo.TypeOf(expr); t != nil {
		return t
	}
	return types.Typ[types.Invalid]
}

func (c *checker) objectOf(expr ast.Expr) types.Object {
	if id := identOf(expr); id != nil {
		return c.TypesInfo.ObjectOf(id)
	}
	return nil
}

// calls reports whether expr calls the function or method with the given full name.
func (c *checker) calls(expr ast.Expr, fullName string) bool {
	call, ok := ast.Unparen(expr).(*ast.CallExpr)
	if !ok {
		return false
	}
	fn, ok := typeutil.Callee(c.TypesInfo, call).(*types.Func)
	return ok && fn.FullName() == fullName
}

// spreadsResults reports whether a call has the form f(g()), with several results of g.
func (c *checker) spreadsResults(call *ast.CallExpr) bool {
	if len(call.Args) != 1 {
		return false
	}
	_, ok := c.typeOf(call.Args[0]).(*types.Tuple)
	return ok
}

// converted returns x if expr is the conversion T(x), and otherwise nil.
func (c *checker) converted(expr ast.Node) ast.Expr {
	if call, ok := expr.(*ast.CallExpr); ok && c.TypesInfo.Types[call.Fun].IsType() {
		return call.Args[0]
	}
	return nil
}

func (c *checker) constantText(expr ast.Expr) (string, bool) {
	value := c.TypesInfo.Types[expr].Value
	if value == nil || value.Kind() != constant.String {
		return "", false
	}
	return constant.StringVal(value), true
}

// repeatable reports whether evaluating expr a second time is harmless, and a
// copy of it holds no deprecated name.
func (c *checker) repeatable(expr ast.Expr) bool {
	if _, deprecated := c.Flow.Genkit.Deprecation(c.objectOf(expr)); deprecated {
		return false
	}
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident, *ast.BasicLit:
		return true
	case *ast.SelectorExpr:
		return c.repeatable(expr.X)
	case *ast.StarExpr:
		return c.repeatable(expr.X)
	case *ast.IndexExpr:
		return c.repeatable(expr.X) && c.repeatable(expr.Index)
	case *ast.BinaryExpr:
		return c.repeatable(expr.X) && c.repeatable(expr.Y)
	case *ast.CallExpr:
		// A context keeps its error once it has one.
		pure := c.converted(expr) != nil || c.objectOf(expr.Fun) == types.Universe.Lookup("len") ||
			c.calls(expr, "(context.Context).Err") || c.calls(expr, "context.Cause")
		return pure && c.repeatable(expr.Fun) && (len(expr.Args) == 0 || c.repeatable(expr.Args[0]))
	}
	return false
}

func (c *checker) findMentions() map[*types.Var][]inspector.Cursor {
	mentions := map[*types.Var][]inspector.Cursor{}
	for at := range c.Root.Preorder((*ast.Ident)(nil)) {
		if v, ok := c.TypesInfo.ObjectOf(at.Node().(*ast.Ident)).(*types.Var); ok {
			mentions[v] = append(mentions[v], at)
		}
	}
	return mentions
}

// valuesOf returns all that is ever assigned to the local variable expr. It
// reports false for any other expression, and if some value cannot be seen.
func (c *checker) valuesOf(expr ast.Expr) (values []ast.Expr, ok bool) {
	v, ok := c.objectOf(expr).(*types.Var)
	if !ok || v.Kind() != types.LocalVar {
		return nil, false
	}
	for _, at := range c.mentions()[v] {
		spec, declared := at.Parent().Node().(*ast.ValueSpec)
		declared = declared && at.ParentEdgeKind() == edge.ValueSpec_Names
		if value := assignedValue(at); value != nil {
			values = append(values, value)
		} else if isWritten(at) || (declared && len(spec.Values) > 0) {
			return nil, false
		}
	}
	return values, len(values) > 0
}

func (c *checker) line(pos token.Pos) int { return c.Fset.PositionFor(pos, false).Line }
