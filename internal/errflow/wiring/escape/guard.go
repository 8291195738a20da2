package escape

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
)

// maxEarlier bounds the statements of a block that [HasMap] looks back over.
const maxEarlier = 64

// HasMap reports whether the code has seen to it that e.Details is not nil at a mention of it:
//
//	e.Details = map[string]any{}
//	if e.Details == nil { e.Details = map[string]any{} }
//	if e.Details == nil { return }
//	if e.Details != nil { ... }
func HasMap(info *types.Info, mention inspector.Cursor) bool {
	g := guard{info, mention.Node().(ast.Expr)}
	for at := range mention.Enclosing() {
		switch kind := at.ParentEdgeKind(); kind {
		case edge.IfStmt_Body, edge.IfStmt_Else:
			if g.implies(at.Parent().Node().(*ast.IfStmt).Cond, kind == edge.IfStmt_Body) {
				return true
			}
		case edge.ForStmt_Body, edge.RangeStmt_Body:
			if g.isUndoneBy(at.Parent()) {
				return false
			}
		case edge.BlockStmt_List, edge.CaseClause_Body, edge.CommClause_Body:
			earlier, ok := at.PrevSibling()
			for n := 0; ok && n < maxEarlier; n++ {
				if g.valueSetBy(earlier.Node()) != nil || g.handlesNil(earlier.Node()) {
					return true
				}
				if g.isUndoneBy(earlier) {
					return false
				}
				earlier, ok = earlier.PrevSibling()
			}
		}
	}
	return false
}

// A guard recognises the code that keeps a map from being nil.
type guard struct {
	info    *types.Info
	details ast.Expr
}

// isSame reports whether two expressions are spelled alike, with names that mean the same.
func (g guard) isSame(a, b ast.Expr) bool {
	objects := func(expr ast.Expr) (all []types.Object) {
		for n := range ast.Preorder(expr) {
			if id, ok := n.(*ast.Ident); ok {
				all = append(all, g.info.ObjectOf(id))
			}
		}
		return all
	}
	return types.ExprString(ast.Unparen(a)) == types.ExprString(ast.Unparen(b)) && slices.Equal(objects(a), objects(b))
}

// valueSetBy returns the m of e.Details = m or e.WithDetails(m), unless that is nil.
func (g guard) valueSetBy(stmt ast.Node) (value ast.Expr) {
	left, right := gosyntax.Sides(stmt)
	if i := slices.IndexFunc(left, func(target ast.Expr) bool { return g.isSame(target, g.details) }); i >= 0 {
		value = right[min(i, len(right)-1)]
	}
	field, isField := g.details.(*ast.SelectorExpr)
	if stmt, ok := stmt.(*ast.ExprStmt); ok && isField {
		if call, ok := stmt.X.(*ast.CallExpr); ok && len(call.Args) == 1 {
			if method, ok := call.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "WithDetails" && g.isSame(method.X, field.X) {
				value = call.Args[0]
			}
		}
	}
	if g.info.Types[value].IsNil() {
		return nil
	}
	return value
}

// handlesNil recognises a branch for a nil map that makes one, or that leaves.
func (g guard) handlesNil(stmt ast.Node) bool {
	branch, ok := stmt.(*ast.IfStmt)
	return ok && g.implies(branch.Cond, false) && slices.ContainsFunc(branch.Body.List, func(stmt ast.Stmt) bool {
		switch stmt.(type) {
		case *ast.ReturnStmt, *ast.BranchStmt:
			return true
		}
		return g.valueSetBy(stmt) != nil
	})
}

// onlyMakesMap recognises a branch that does no more than put an empty map in the place of nil.
func (g guard) onlyMakesMap(stmt ast.Node) bool {
	branch, ok := stmt.(*ast.IfStmt)
	if !ok || branch.Else != nil || len(branch.Body.List) != 1 || !g.implies(branch.Cond, false) {
		return false
	}
	switch value := g.valueSetBy(branch.Body.List[0]).(type) {
	case *ast.CompositeLit:
		return len(value.Elts) == 0
	case *ast.CallExpr:
		return g.info.Types[value.Fun].IsBuiltin()
	}
	return false
}

// implies reports whether there is a map if a condition has the given outcome.
func (g guard) implies(cond ast.Expr, outcome bool) bool {
	switch cond := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		return cond.Op == token.NOT && g.implies(cond.X, !outcome)
	case *ast.BinaryExpr:
		switch cond.Op {
		case token.LAND, token.LOR:
			return outcome == (cond.Op == token.LAND) && (g.implies(cond.X, outcome) || g.implies(cond.Y, outcome))
		case token.EQL, token.NEQ:
			return outcome == (cond.Op == token.NEQ) && (g.comparesWithEmpty(cond.X, cond.Y) || g.comparesWithEmpty(cond.Y, cond.X))
		case token.GTR:
			return outcome && g.comparesWithEmpty(cond.X, cond.Y)
		case token.LSS:
			return outcome && g.comparesWithEmpty(cond.Y, cond.X)
		}
	}
	return false
}

// comparesWithEmpty recognises the operands m and nil, or len(m) and 0.
func (g guard) comparesWithEmpty(x, y ast.Expr) bool {
	if call, ok := ast.Unparen(x).(*ast.CallExpr); ok && g.info.Types[call.Fun].IsBuiltin() && len(call.Args) == 1 {
		zero := g.info.Types[y].Value
		return zero != nil && zero.String() == "0" && g.isSame(call.Args[0], g.details)
	}
	return g.isSame(x, g.details)
}

// isUndoneBy reports whether a statement may put another error in the place of e, or nil in that of its map.
func (g guard) isUndoneBy(stmt inspector.Cursor) bool {
	for at := range stmt.Preorder((*ast.Ident)(nil), (*ast.SelectorExpr)(nil), (*ast.IndexExpr)(nil)) {
		if !gosyntax.IsWritten(at) || g.valueSetBy(at.Parent().Node()) != nil {
			continue
		}
		for part := range ast.Preorder(g.details) {
			if part, ok := part.(ast.Expr); ok && g.isSame(part, at.Node().(ast.Expr)) {
				return true
			}
		}
	}
	return false
}
