package edit

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// A Set holds edits of one file, in order.
type Set []analysis.TextEdit

// NewSet orders the edits of one fix, and joins its insertions at one offset.
func NewSet(edits []analysis.TextEdit) Set {
	sorted := slices.Clone(edits)
	slices.SortStableFunc(sorted, Compare)
	var set Set
	for _, e := range sorted {
		if last := len(set) - 1; last >= 0 && set[last].Pos == e.End && e.Pos == e.End {
			set[last].NewText = slices.Concat(set[last].NewText, e.NewText)
		} else {
			set = append(set, e)
		}
	}
	return set
}

// Merge adds the edits of a fix, unless one conflicts with those already there.
// Equal edits count once, as two fixes may add the same import. The file's
// imports end at the position code.
func (s *Set) Merge(fix Set, code token.Pos) bool {
	isNew := slices.ContainsFunc(fix, func(e analysis.TextEdit) bool { return !s.Has(e) })
	conflicts := slices.ContainsFunc(fix, func(e analysis.TextEdit) bool {
		// In code, two fixes that each insert ")" need two.
		return s.Conflicts(e) || e.Pos == e.End && e.Pos > code && s.Has(e)
	})
	if isNew && conflicts {
		return false
	}
	s.Add(fix...)
	return true
}

// Add adds edits that are known not to conflict.
func (s *Set) Add(edits ...analysis.TextEdit) {
	for _, e := range edits {
		if i, found := slices.BinarySearchFunc(*s, e, Compare); !found {
			*s = slices.Insert(*s, i, e)
		}
	}
}

// Has reports whether the set holds an equal edit.
func (s Set) Has(e analysis.TextEdit) bool {
	i, found := slices.BinarySearchFunc(s, e, Compare)
	return found && bytes.Equal(s[i].NewText, e.NewText)
}

// Conflicts reports whether e overlaps an edit of the set. Different insertions
// at one offset count too, since drivers keep them in no useful order.
func (s Set) Conflicts(e analysis.TextEdit) bool {
	if _, samePlace := slices.BinarySearchFunc(s, e, Compare); samePlace {
		return !s.Has(e)
	}
	next, _ := slices.BinarySearchFunc(s, e.Pos+1, func(e analysis.TextEdit, pos token.Pos) int { return cmp.Compare(e.End, pos) })
	return next < len(s) && s[next].Pos < e.End
}

// Touches reports whether an edit starts inside r.
func (s Set) Touches(r analysis.Range) bool {
	return slices.ContainsFunc(s, func(e analysis.TextEdit) bool { return r.Pos() < e.Pos && e.Pos < r.End() })
}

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
