package edit

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// Admit adds the fix of a diagnostic in a file to the set, or takes it from the diagnostic if it does not go
// with those already there. That finding then waits for the next run. Left in, its fix would make go vet
// skip the package, and golangci-lint skip the file and hide its findings.
func (s *Set) Admit(file *ast.File, d *analysis.Diagnostic) {
	code := file.FileEnd
	if i := slices.IndexFunc(file.Decls, func(decl ast.Decl) bool { return !isImport(decl) }); i >= 0 {
		code = file.Decls[i].Pos()
	}
	edits := Of(*d)
	if !s.Merge(edits, code) {
		edits = nil
	}
	edits.Give(d)
}

func isImport(decl ast.Decl) bool {
	general, ok := decl.(*ast.GenDecl)
	return ok && general.Tok == token.IMPORT
}

// Of returns the edits of a diagnostic's fix.
func Of(d analysis.Diagnostic) Set {
	if len(d.SuggestedFixes) == 0 {
		return nil
	}
	return NewSet(d.SuggestedFixes[0].TextEdits)
}

// Give makes these the edits of a diagnostic's fix. With none, it takes the fix away.
func (s Set) Give(d *analysis.Diagnostic) {
	if len(s) == 0 {
		d.SuggestedFixes = nil
		return
	}
	d.SuggestedFixes = []analysis.SuggestedFix{{Message: d.SuggestedFixes[0].Message, TextEdits: s}}
}
