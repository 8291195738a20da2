package golangci

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/edit"
)

// removeUnusedImports makes the fixes of a file remove the imports that they
// leave unused, which golangci-lint does not do by itself.
//
// Its filters may yet discard any finding. So one of the fixes that end an
// import's use takes on the deletion and the edits of the others: with that fix
// no use is left, and without it the import stays and has a use. Where that
// cannot work, those fixes are withheld.
func removeUnusedImports(pass *analysis.Pass, file *ast.File, diagnostics []analysis.Diagnostic) {
	for {
		carriers, blocked := planRemovals(pass, file, diagnostics)
		for i, edits := range carriers {
			edits.Give(&diagnostics[i])
		}
		if blocked == nil {
			return
		}
		for _, i := range blocked {
			diagnostics[i].SuggestedFixes = nil
		}
	}
}

// planRemovals returns the new edits of the diagnostics that remove imports, by
// index. If some import cannot be removed, it returns the fixes to blame instead.
func planRemovals(pass *analysis.Pass, file *ast.File, diagnostics []analysis.Diagnostic) (carriers map[int]edit.Set, blocked []int) {
	tokens := pass.Fset.File(file.FileStart)
	content, _ := pass.ReadFile(tokens.Name()) // its size is checked below
	var all edit.Set
	for _, d := range diagnostics {
		all.Add(edit.Of(d)...)
	}
	carriers = map[int]edit.Set{}
	for _, spec := range file.Imports {
		name := pass.TypesInfo.PkgNameOf(spec)
		fixes := fixesOfUses(pass, file, name, diagnostics)
		if len(fixes) == 0 {
			continue
		}
		qualifier := regexp.MustCompile(`(^|[^\pL\pN_.])` + regexp.QuoteMeta(name.Name()+"."))
		gainsUse := slices.ContainsFunc(all, func(e analysis.TextEdit) bool { return e.Pos > spec.End() && qualifier.Match(e.NewText) })
		// A finding under //nolint must not be fixed by way of another, nor be counted on.
		if len(content) != tokens.Size() || (len(fixes) > 1 || gainsUse) && hasNolint(file) {
			return nil, fixes
		}
		if gainsUse {
			continue
		}
		carried := carriers[fixes[0]]
		for _, i := range fixes {
			carried.Add(edit.Of(diagnostics[i])...)
		}
		// A lone import keeps its keyword if a fix puts it in parentheses, so that fix must be applied too.
		if decl := edit.DeclOf(file, spec); !decl.Lparen.IsValid() && all.Touches(decl) && !carried.Touches(decl) {
			return nil, fixes
		}
		deletion := edit.RemoveImport(file, string(content), spec, all)
		carried.Add(deletion...)
		all.Add(deletion...)
		carriers[fixes[0]] = carried
	}
	return carriers, nil
}

// fixesOfUses returns the indexes, in order, of the diagnostics whose fixes
// together replace every use of an import. It returns none if a use stays.
func fixesOfUses(pass *analysis.Pass, file *ast.File, name *types.PkgName, diagnostics []analysis.Diagnostic) []int {
	var uses []*ast.Ident
	for node := range ast.Preorder(file) {
		if id, ok := node.(*ast.Ident); ok && name != nil && pass.TypesInfo.Uses[id] == name {
			uses = append(uses, id)
		}
	}
	owners := slices.Repeat([]int{-1}, len(uses))
	for i, d := range slices.Backward(diagnostics) {
		for _, e := range edit.Of(d) {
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

// nolint matches a comment that golangci-lint takes to silence statuslint. As in
// its filter, the list of linters ends where a reason begins.
var nolint = regexp.MustCompile(`^[/ ]*nolint($| |:all|:([^/]*,)?\s*(?i:all|statuslint)\s*($|,|//))`)

func hasNolint(file *ast.File) bool {
	return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
		return slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return nolint.MatchString(c.Text) })
	})
}
