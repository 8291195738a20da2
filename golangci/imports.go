package golangci

import (
	"bytes"
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/edit"
)

// removeUnusedImports makes the fixes of a file remove the imports that they
// leave unused, which golangci-lint does not do by itself.
//
// Its filters may yet discard any finding. So one of the fixes that end an
// import's use takes on the deletion and the edits of the others: with that fix
// no use is left, and without it the import stays and has a use.
func removeUnusedImports(pass *analysis.Pass, file *ast.File, diagnostics []analysis.Diagnostic) {
	edit.KeepUsesForNolint(pass, file, file.Imports, diagnostics)
	var all editSet
	for _, d := range diagnostics {
		all.add(editsOf(d)...)
	}
	for _, spec := range file.Imports {
		name := pass.TypesInfo.PkgNameOf(spec)
		if name == nil || slices.ContainsFunc(all, func(e analysis.TextEdit) bool { return mentions(e.NewText, name) }) {
			continue
		}
		fixes := edit.FixesOfUses(pass, file, name, diagnostics)
		if len(fixes) == 0 {
			continue
		}
		if deletion, ok := deleteImport(pass, file, spec, all); ok {
			carried := editSet{deletion}
			for _, i := range fixes {
				carried.add(editsOf(diagnostics[i])...)
			}
			diagnostics[fixes[0]].SuggestedFixes = withEdits(diagnostics[fixes[0]], carried)
			all.add(deletion)
		}
	}
}

// mentions reports whether new text may use an import.
func mentions(text []byte, name *types.PkgName) bool {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, 0)
	for previous := token.ILLEGAL; previous != token.EOF; {
		_, tok, word := s.Scan()
		if tok == token.IDENT && previous != token.PERIOD &&
			(word == name.Name() || name.Name() == "." && token.IsExported(word) && name.Imported().Scope().Lookup(word) != nil) {
			return true
		}
		previous = tok
	}
	return false
}

// deleteImport returns an edit that removes an import, and no comment, clear of the other edits.
func deleteImport(pass *analysis.Pass, file *ast.File, spec *ast.ImportSpec, others editSet) (analysis.TextEdit, bool) {
	tokens := pass.Fset.File(file.FileStart)
	content, err := pass.ReadFile(tokens.Name())
	if err != nil || len(content) != tokens.Size() {
		return analysis.TextEdit{}, false
	}
	deletion := analysis.TextEdit{Pos: spec.Pos(), End: spec.End()}
	decl := file.Decls[slices.IndexFunc(file.Decls, func(decl ast.Decl) bool { return decl.End() >= spec.End() })].(*ast.GenDecl)
	// A lone import goes with its keyword, unless a fix puts it in parentheses.
	if whole := (analysis.TextEdit{Pos: decl.Pos(), End: decl.End()}); !decl.Lparen.IsValid() && !others.conflicts(whole) {
		deletion = whole
	}
	before, after := content[:tokens.Offset(deletion.Pos)], content[tokens.Offset(deletion.End):]
	before = before[bytes.LastIndexByte(before, '\n')+1:]
	after, _, endsLine := bytes.Cut(after, []byte("\n"))
	if semicolon := bytes.IndexByte(after, ';'); semicolon >= 0 && len(bytes.TrimSpace(after[:semicolon])) == 0 {
		deletion.End += token.Pos(semicolon + 1)
	} else if endsLine && len(bytes.TrimSpace(before))+len(bytes.TrimSpace(after)) == 0 {
		line := analysis.TextEdit{Pos: deletion.Pos - token.Pos(len(before)), End: deletion.End + token.Pos(len(after)+1)}
		if !others.conflicts(line) {
			deletion = line
		}
	}
	return deletion, !others.conflicts(deletion)
}

func isImport(decl ast.Decl) bool {
	general, ok := decl.(*ast.GenDecl)
	return ok && general.Tok == token.IMPORT
}
