package golangci

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/edit"
)

// withholdConflicts takes the fix from each diagnostic whose fix does not go
// with an earlier one. That finding is then printed, and the next --fix mends
// it. Left in, it would make golangci-lint skip the file and hide its findings.
func withholdConflicts(file *ast.File, diagnostics []analysis.Diagnostic) {
	code := file.FileEnd
	if i := slices.IndexFunc(file.Decls, func(decl ast.Decl) bool { return !isImport(decl) }); i >= 0 {
		code = file.Decls[i].Pos()
	}
	var taken edit.Set
	for i, d := range diagnostics {
		edits := editsOf(d)
		if !taken.Merge(edits, code) {
			edits = nil
		}
		setEdits(&diagnostics[i], edits)
	}
}

func isImport(decl ast.Decl) bool {
	general, ok := decl.(*ast.GenDecl)
	return ok && general.Tok == token.IMPORT
}

func editsOf(d analysis.Diagnostic) edit.Set {
	if len(d.SuggestedFixes) == 0 {
		return nil
	}
	return edit.NewSet(d.SuggestedFixes[0].TextEdits)
}

// setEdits gives a diagnostic's fix other edits. With none, it takes the fix away.
func setEdits(d *analysis.Diagnostic, edits edit.Set) {
	if len(edits) == 0 {
		d.SuggestedFixes = nil
		return
	}
	d.SuggestedFixes = []analysis.SuggestedFix{{Message: d.SuggestedFixes[0].Message, TextEdits: edits}}
}
