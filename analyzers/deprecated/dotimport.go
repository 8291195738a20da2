package deprecated

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/genkit"
)

// removingDotImport makes the diagnostics of a check remove a dot import of
// package core when their fixes take its last use. Go vet and go fix remove
// other unused imports, but not that one.
//
// A driver may apply any subset of the fixes, so no fix can count on the others.
// Instead the file's first fix carries them all, with the removal. Drivers merge
// the repeated edits. The command does not read diagnostics, and is unaffected.
func removingDotImport(a *analysis.Analyzer) *analysis.Analyzer {
	run := a.Run
	a.Run = func(pass *analysis.Pass) (any, error) {
		var diagnostics []analysis.Diagnostic
		collecting := *pass
		collecting.Report = func(d analysis.Diagnostic) { diagnostics = append(diagnostics, d) }
		result, err := run(&collecting)

		for _, file := range pass.Files {
			if i := slices.IndexFunc(file.Imports, isDotImportOfCore); i >= 0 && !edit.HasNolint(file) {
				removeIfUnused(pass, file, file.Imports[i], diagnostics)
			}
		}
		for _, d := range diagnostics {
			pass.Report(d)
		}
		return result, err
	}
	return a
}

func isDotImportOfCore(spec *ast.ImportSpec) bool {
	_, pkg, _ := genkit.Split(strings.Trim(spec.Path.Value, "\"`"))
	return spec.Name != nil && spec.Name.Name == "." && pkg == genkit.CorePackage
}

func removeIfUnused(pass *analysis.Pass, file *ast.File, spec *ast.ImportSpec, diagnostics []analysis.Diagnostic) {
	var first *analysis.SuggestedFix
	var all []analysis.TextEdit
	for _, d := range diagnostics {
		if len(d.SuggestedFixes) > 0 && file.FileStart <= d.Pos && d.Pos < file.FileEnd {
			first = cmp.Or(first, &d.SuggestedFixes[0])
			all = append(all, d.SuggestedFixes[0].TextEdits...)
		}
	}
	all = edit.Unique(all)
	slices.SortStableFunc(all, edit.Compare)
	if first != nil && !stillUsed(pass, file, pass.TypesInfo.PkgNameOf(spec), all) {
		first.TextEdits = append(all, edit.RemoveImport(pass, spec, all)...)
	}
}

// stillUsed reports whether the sorted edits leave a use of the import.
func stillUsed(pass *analysis.Pass, file *ast.File, name *types.PkgName, edits []analysis.TextEdit) bool {
	return slices.ContainsFunc(edit.ImportUses(pass, file, name), func(use *ast.Ident) bool {
		next, _ := slices.BinarySearchFunc(edits, edit.Insert(use.Pos()+1, ""), edit.Compare)
		return next == 0 || edits[next-1].End < use.End()
	})
}
