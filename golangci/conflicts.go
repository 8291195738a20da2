package golangci

import (
	"bytes"
	"cmp"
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
	var taken editSet
	for i, d := range diagnostics {
		edits := editsOf(d)
		isNew := slices.ContainsFunc(edits, func(e analysis.TextEdit) bool { return !taken.has(e) })
		conflicts := slices.ContainsFunc(edits, func(e analysis.TextEdit) bool {
			// Equal insertions are merged, though code may need both, such as two ")".
			return taken.conflicts(e) || e.Pos == e.End && e.Pos > code && taken.has(e)
		})
		if isNew && conflicts {
			diagnostics[i].SuggestedFixes = nil
			continue
		}
		diagnostics[i].SuggestedFixes = withEdits(d, edits)
		taken.add(edits...)
	}
}

// An editSet holds edits that do not conflict, in order.
type editSet []analysis.TextEdit

func (s *editSet) add(edits ...analysis.TextEdit) {
	for _, e := range edits {
		if i, found := slices.BinarySearchFunc(*s, e, edit.Compare); !found {
			*s = slices.Insert(*s, i, e)
		}
	}
}

func (s editSet) has(e analysis.TextEdit) bool {
	i, found := slices.BinarySearchFunc(s, e, edit.Compare)
	return found && bytes.Equal(s[i].NewText, e.NewText)
}

// conflicts also counts different insertions at one offset: golangci-lint
// merges equal edits only if they are adjacent, so it would repeat an import.
func (s editSet) conflicts(e analysis.TextEdit) bool {
	if _, samePlace := slices.BinarySearchFunc(s, e, edit.Compare); samePlace {
		return !s.has(e)
	}
	next := s.firstEndingAfter(e.Pos)
	return next < len(s) && s[next].Pos < e.End
}

func (s editSet) firstEndingAfter(pos token.Pos) int {
	i, _ := slices.BinarySearchFunc(s, pos+1, func(e analysis.TextEdit, pos token.Pos) int { return cmp.Compare(e.End, pos) })
	return i
}

// editsOf returns the edits of a diagnostic's fix, with its insertions at one offset joined.
func editsOf(d analysis.Diagnostic) editSet {
	if len(d.SuggestedFixes) == 0 {
		return nil
	}
	sorted := slices.Clone(d.SuggestedFixes[0].TextEdits)
	for i, e := range sorted {
		sorted[i].End = max(e.Pos, e.End)
	}
	slices.SortStableFunc(sorted, edit.Compare)
	var edits editSet
	for _, e := range sorted {
		if last := len(edits) - 1; last >= 0 && edits[last].Pos == e.End {
			edits[last].NewText = slices.Concat(edits[last].NewText, e.NewText)
		} else {
			edits = append(edits, e)
		}
	}
	return edits
}

// withEdits returns the diagnostic's fix, if it has one, with other edits.
func withEdits(d analysis.Diagnostic, edits editSet) []analysis.SuggestedFix {
	if len(d.SuggestedFixes) == 0 {
		return nil
	}
	return []analysis.SuggestedFix{{Message: d.SuggestedFixes[0].Message, TextEdits: edits}}
}
