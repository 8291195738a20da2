package golangci

import (
	"bytes"
	"cmp"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// withholdConflicts takes the fix from each diagnostic whose fix does not go
// with an earlier one. That finding is then printed, and the next --fix mends
// it. Left in, it would make golangci-lint skip the file and hide its findings.
func withholdConflicts(file *ast.File, diagnostics []analysis.Diagnostic) {
	var taken []analysis.TextEdit
	for i, d := range diagnostics {
		edits := editsOf(d)
		conflicts := slices.ContainsFunc(edits, func(a analysis.TextEdit) bool {
			return slices.ContainsFunc(taken, func(b analysis.TextEdit) bool { return conflict(file, a, b) })
		})
		// A fix that an earlier one includes adds nothing, so it cannot conflict.
		if conflicts && len(appendNew(slices.Clip(taken), edits)) > len(taken) {
			diagnostics[i].SuggestedFixes = nil
			continue
		}
		diagnostics[i].SuggestedFixes = withEdits(d, edits)
		taken = appendNew(taken, edits)
	}
}

// conflict compares edits of two fixes. golangci-lint merges equal edits only
// if they end up adjacent, which a different insertion at their offset can
// prevent. And it merges equal insertions that code needs twice, such as ")".
func conflict(file *ast.File, a, b analysis.TextEdit) bool {
	if a.Pos == a.End && b.Pos == b.End {
		return a.Pos == b.Pos && (!equal(a, b) || inCode(file, a))
	}
	return !equal(a, b) && a.Pos < b.End && b.Pos < a.End
}

func inCode(file *ast.File, e analysis.TextEdit) bool {
	first := slices.IndexFunc(file.Decls, func(decl ast.Decl) bool { return !isImport(decl) })
	return first >= 0 && e.Pos > file.Decls[first].Pos()
}

func equal(a, b analysis.TextEdit) bool {
	return a.Pos == b.Pos && a.End == b.End && bytes.Equal(a.NewText, b.NewText)
}

// appendNew appends the edits that all does not hold yet.
func appendNew(all, edits []analysis.TextEdit) []analysis.TextEdit {
	for _, e := range edits {
		if !slices.ContainsFunc(all, func(other analysis.TextEdit) bool { return equal(e, other) }) {
			all = append(all, e)
		}
	}
	return all
}

// editsOf returns the edits of a diagnostic's fix in order, with at most one insertion at an offset.
func editsOf(d analysis.Diagnostic) []analysis.TextEdit {
	if len(d.SuggestedFixes) == 0 {
		return nil
	}
	sorted := slices.Clone(d.SuggestedFixes[0].TextEdits)
	for i, e := range sorted {
		sorted[i].End = max(e.Pos, e.End)
	}
	slices.SortStableFunc(sorted, func(a, b analysis.TextEdit) int {
		return cmp.Or(cmp.Compare(a.Pos, b.Pos), cmp.Compare(a.End, b.End))
	})
	var edits []analysis.TextEdit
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
func withEdits(d analysis.Diagnostic, edits []analysis.TextEdit) []analysis.SuggestedFix {
	if len(d.SuggestedFixes) == 0 {
		return nil
	}
	return []analysis.SuggestedFix{{Message: d.SuggestedFixes[0].Message, TextEdits: edits}}
}
