// Package gosyntax answers questions about the place of an expression in its syntax tree.
package gosyntax

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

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
	return IsAssigned(at) || IsAddressed(at)
}

// IsAddressed reports whether an expression has its address taken.
func IsAddressed(at inspector.Cursor) bool {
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

// IsAssigned reports whether an expression is given a new value.
func IsAssigned(at inspector.Cursor) bool {
	kind := OutsideParens(at).ParentEdgeKind()
	return kind == edge.AssignStmt_Lhs || kind == edge.IncDecStmt_X || kind == edge.RangeStmt_Key || kind == edge.RangeStmt_Value
}

// EnclosingSignature is that of the innermost function around at. Outside a function it is empty.
func EnclosingSignature(info *types.Info, at inspector.Cursor) *types.Signature {
	var t types.Type
	switch fn := EnclosingFunc(at).Node().(type) {
	case *ast.FuncDecl:
		t = info.TypeOf(fn.Name)
	case *ast.FuncLit:
		t = info.TypeOf(fn)
	}
	if signature, ok := t.(*types.Signature); ok {
		return signature
	}
	return types.NewSignatureType(nil, nil, nil, nil, nil, false)
}

// EndsProgram reports whether nothing can recover from a panic in a function: it is main or init, and defers nothing.
func EndsProgram(pkg *types.Package, function ast.Node) bool {
	decl, ok := function.(*ast.FuncDecl)
	if !ok || decl.Recv != nil || decl.Name.Name != "init" && (decl.Name.Name != "main" || pkg.Name() != "main") {
		return false
	}
	for n := range ast.Preorder(decl) {
		if _, defers := n.(*ast.DeferStmt); defers {
			return false
		}
	}
	return true
}

// NameOf returns the name of a function declaration, or the first of a declaration of variables.
func NameOf(declaration ast.Node) *ast.Ident {
	if decl, ok := declaration.(*ast.FuncDecl); ok {
		return decl.Name
	}
	return declaration.(*ast.ValueSpec).Names[0]
}

// Targets lists what a node itself assigns to, or takes the address of.
func Targets(node ast.Node) []ast.Expr {
	switch node := node.(type) {
	case *ast.IncDecStmt:
		return []ast.Expr{node.X}
	case *ast.RangeStmt:
		return slices.DeleteFunc([]ast.Expr{node.Key, node.Value}, func(target ast.Expr) bool { return target == nil })
	case *ast.UnaryExpr:
		if node.Op == token.AND {
			return []ast.Expr{node.X}
		}
	}
	left, _ := Sides(node)
	return left
}

// TopLevelNames lists what a file declares for its package.
func TopLevelNames(file *ast.File) []*ast.Ident {
	var names []*ast.Ident
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil {
				names = append(names, decl.Name)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.ValueSpec:
					names = append(names, spec.Names...)
				case *ast.TypeSpec:
					names = append(names, spec.Name)
				}
			}
		}
	}
	return names
}
