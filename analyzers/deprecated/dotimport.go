package deprecated

import (
	"go/ast"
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
// Instead the first of those fixes carries them all, with the removal. Drivers
// merge the repeated edits. The command does not read diagnostics, and is unaffected.
func removingDotImport(a *analysis.Analyzer) *analysis.Analyzer {
	run := a.Run
	a.Run = func(pass *analysis.Pass) (any, error) {
		var diagnostics []analysis.Diagnostic
		collecting := *pass
		collecting.Report = func(d analysis.Diagnostic) { diagnostics = append(diagnostics, d) }
		result, err := run(&collecting)

		for _, file := range pass.Files {
			if i := slices.IndexFunc(file.Imports, isDotImportOfCore); i >= 0 {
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
	edit.KeepUsesForNolint(pass, file, []*ast.ImportSpec{spec}, diagnostics)
	fixes := edit.FixesOfUses(pass, file, pass.TypesInfo.PkgNameOf(spec), diagnostics)
	if len(fixes) == 0 {
		return
	}
	var all []analysis.TextEdit
	for _, i := range fixes {
		all = append(all, diagnostics[i].SuggestedFixes[0].TextEdits...)
	}
	all = edit.Unique(all)
	diagnostics[fixes[0]].SuggestedFixes[0].TextEdits = append(all, edit.RemoveImport(pass, spec, all)...)
}
