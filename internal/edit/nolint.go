package edit

import (
	"cmp"
	"go/ast"
	"math"
	"regexp"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// KeepUsesForNolint takes the fix from one diagnostic if several fixes share the
// last uses of one of the imports, in a file where golangci-lint may silence some.
//
// Removing the import would take one fix that carries the others, and a finding
// under //nolint must not be fixed by way of another. So the import keeps a use:
// the one nearest below a //nolint, which is the likeliest to stay anyway.
// If it is not silenced, a later run fixes it and removes the import.
func KeepUsesForNolint(pass *analysis.Pass, file *ast.File, imports []*ast.ImportSpec, diagnostics []analysis.Diagnostic) {
	tokens := pass.Fset.File(file.FileStart)
	var lines []int
	for _, group := range file.Comments {
		for _, c := range group.List {
			if IsNolint(c.Text) {
				lines = append(lines, tokens.PositionFor(c.Pos(), false).Line)
			}
		}
	}
	if len(lines) == 0 {
		return
	}
	linesBelowNolint := func(i int) int {
		line := tokens.PositionFor(diagnostics[i].Pos, false).Line
		if above, _ := slices.BinarySearch(lines, line+1); above > 0 {
			return line - lines[above-1]
		}
		return math.MaxInt
	}
	for _, spec := range imports {
		name := pass.TypesInfo.PkgNameOf(spec)
		// Two fixes may replace the same use, so one round is not always enough.
		for name != nil {
			fixes := FixesOfUses(pass, file, name, diagnostics)
			if len(fixes) < 2 {
				break
			}
			kept := slices.MinFunc(fixes, func(a, b int) int { return cmp.Compare(linesBelowNolint(a), linesBelowNolint(b)) })
			diagnostics[kept].SuggestedFixes = nil
		}
	}
}

// As in golangci-lint's nolint filter, the list of linters ends where a reason begins.
var nolint = regexp.MustCompile(`^[/ ]*nolint($| |:all|:([^/]*,)?\s*(?i:all|statuslint)\s*($|,|//))`)

// IsNolint reports whether golangci-lint takes a comment to silence statuslint.
func IsNolint(comment string) bool { return nolint.MatchString(comment) }
