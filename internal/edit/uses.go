package edit

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// ImportUses finds where a file needs an import.
func ImportUses(pass *analysis.Pass, file *ast.File, name *types.PkgName) []*ast.Ident {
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

// nolint matches the comments with which golangci-lint could withhold one of our fixes.
// As in its nolint filter, the list of linters ends where a reason begins.
var nolint = regexp.MustCompile(`^[/ ]*nolint($| |:all|:([^/]*,)?\s*(?i:all|statuslint)\s*($|,|//))`)

// HasNolint reports whether golangci-lint may withhold some of the fixes in a file,
// so that no fix can count on the others to take an import's last use.
func HasNolint(file *ast.File) bool {
	return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
		return slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return nolint.MatchString(c.Text) })
	})
}
