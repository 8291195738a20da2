package escape

import (
	"go/ast"
	"go/token"
	"go/types"
	"math"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// maxEarlier bounds the statements and tests that [HasMap] looks back over.
const maxEarlier = 256

// HasMap reports whether the code has seen to it that e.Details is not nil at a mention of it. Every path must pass one of
//
//	e.Details = map[string]any{}
//	if e.Details != nil {
func HasMap(info *types.Info, graphs *cond.Strict, mention inspector.Cursor) bool {
	g, seen, budget := guard{info, mention.Node()}, map[*cond.Edge]bool{}, maxEarlier
	// holds looks back from a position in a block. read, if set, is where the block's test has found the map.
	var holds func(b *cond.Block, before token.Pos, read ast.Node) bool
	holds = func(b *cond.Block, before token.Pos, read ast.Node) bool {
		if b == nil {
			return false
		}
		for node := range b.Before(before) {
			switch budget--; {
			case read != nil && source.Within(read.Pos(), node):
				return !g.isUndoneBy(node, read.Pos())
			case budget < 0 || g.isUndoneBy(node, token.NoPos):
				return false
			case g.valueSetBy(node) != nil:
				return true
			}
		}
		if f := b.Func; b == f.Blocks[0] {
			return f.Outer != nil && holds(f.Outer.BlockAt(f.Syntax.Pos()), f.Syntax.Pos(), nil)
		}
		return !slices.ContainsFunc(b.Preds, func(e *cond.Edge) bool {
			isNew := !seen[e]
			seen[e] = true
			return isNew && !holds(e.From, math.MaxInt, g.foundOn(e))
		})
	}
	f, pos := graphs.At(mention), mention.Node().Pos()
	return f != nil && holds(f.BlockAt(pos), pos, nil)
}

// A guard recognises the code that keeps a map from being nil.
type guard struct {
	info    *types.Info
	details ast.Node
}

// foundOn returns the read of the map that an edge shows not to be nil, if that is in the block of the test.
func (g guard) foundOn(e *cond.Edge) (read ast.Node) {
	if e.Fact().Implies(func(f cond.Fact) bool {
		t := f.NonZero()
		if f.Holds && f.Op == cond.OK && f.Args[0].Op == cond.Index {
			t = f.Args[0].Args[0] // it has an entry
		}
		if f.Holds && f.Op == cond.More && !g.isUndoneBy(e.Node(), token.NoPos) {
			t = f.Args[0]
		}
		if t == nil || t.Node() == nil || t.Block() != e.From && f.Op != cond.More {
			return false
		}
		read = t.Node()
		return g.isSame(read, g.details)
	}) {
		return read
	}
	return nil
}

// isSame reports whether two expressions are spelled alike, with names that mean the same.
func (g guard) isSame(a, b ast.Node) bool {
	spelling := func(expr ast.Node) (all []any) {
		for n := range ast.Preorder(expr) {
			if id, ok := n.(*ast.Ident); ok {
				all = append(all, g.info.ObjectOf(id))
			}
		}
		return append(all, types.ExprString(ast.Unparen(expr.(ast.Expr))))
	}
	return slices.Equal(spelling(a), spelling(b))
}

// valueSetBy returns the m of e.Details = m, e.WithDetails(m) or e = x.WithDetails(m), unless that is nil.
func (g guard) valueSetBy(stmt ast.Node) (value ast.Expr) {
	left, right := gosyntax.Sides(stmt)
	if i := slices.IndexFunc(left, func(target ast.Expr) bool { return g.isSame(target, g.details) }); i >= 0 {
		value = right[min(i, len(right)-1)]
	}
	if stmt, ok := stmt.(*ast.ExprStmt); ok {
		right = []ast.Expr{stmt.X}
	}
	if field, isField := g.details.(*ast.SelectorExpr); isField && len(right) == 1 {
		if call, ok := right[0].(*ast.CallExpr); ok && len(call.Args) == 1 {
			method, ok := call.Fun.(*ast.SelectorExpr)
			if ok && method.Sel.Name == "WithDetails" && g.isSame(append(slices.Clip(left), method.X)[0], field.X) {
				value = call.Args[0]
			}
		}
	}
	if g.info.Types[value].IsNil() {
		return nil
	}
	return value
}

// onlyMakesMap reports whether the test of the map does no more than put an empty one in the place of nil. f may be nil.
func (g guard) onlyMakesMap(f *cond.Func) bool {
	if f == nil || f.BlockAt(g.details.Pos()) == nil {
		return false
	}
	return slices.ContainsFunc(f.BlockAt(g.details.Pos()).Succs, func(found *cond.Edge) bool {
		if g.foundOn(found) != g.details || !source.Within(g.details.Pos(), found.Node()) {
			return false
		}
		b := found.Others()[0].To
		if len(b.Nodes) != 1 || len(b.Succs) != 1 || b.Succs[0].To != found.To {
			return false
		}
		made := f.Term(g.valueSetBy(b.Nodes[0]))
		return made.Op == cond.Literal && made.IsZero() || made.Op == cond.Call && made.Name == "make"
	})
}

// isUndoneBy reports whether a node of a block, from a position on, may put another error in the place of e, or nil in that of its map.
func (g guard) isUndoneBy(code ast.Node, after token.Pos) bool {
	for n := range ast.Preorder(code) {
		for _, target := range gosyntax.Targets(n) {
			for part := range ast.Preorder(g.details) {
				if target.Pos() >= after && g.isSame(part, target) && g.valueSetBy(n) == nil {
					return true
				}
			}
		}
	}
	return false
}
