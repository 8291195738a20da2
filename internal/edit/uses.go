package edit

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// FixesOfUses returns the indexes, in order, of the diagnostics whose fixes
// together replace every use of an import. It returns none if a use stays.
func FixesOfUses(pass *analysis.Pass, file *ast.File, name *types.PkgName, diagnostics []analysis.Diagnostic) []int {
	uses := importUses(pass, file, name)
	owners := slices.Repeat([]int{-1}, len(uses))
	for i, d := range slices.Backward(diagnostics) {
		if len(d.SuggestedFixes) == 0 {
			continue
		}
		for _, e := range d.SuggestedFixes[0].TextEdits {
			next, _ := slices.BinarySearchFunc(uses, e.Pos, func(use *ast.Ident, pos token.Pos) int { return cmp.Compare(use.Pos(), pos) })
			for ; next < len(uses) && uses[next].End() <= e.End; next++ {
				owners[next] = i
			}
		}
	}
	if slices.Contains(owners, -1) {
		return nil
	}
	slices.Sort(owners)
	return slices.Compact(owners)
}

// importUses finds where a file needs an import, in source order.
func importUses(pass *analysis.Pass, file *ast.File, name *types.PkgName) []*ast.Ident {
	var uses []*ast.Ident
	qualified := map[*ast.Ident]bool{}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			qualified[node.Sel] = true
		case *ast.Ident:
			obj := pass.TypesInfo.Uses[node]
			if obj == name || name.Name() == "." && obj != nil && !qualified[node] && obj.Parent() == name.Imported().Scope() {
				uses = append(uses, node)
			}
		}
	}
	return uses
}
