package fix

import (
	"slices"

	"github.com/statuslint/statuslint/internal/finding"
)

// An edit replaces the bytes [start, end) of a file.
type edit struct {
	start, end int
	text       string
}

func (e edit) inserts() bool { return e.start == e.end }

// compareEdits orders edits by position, with an insertion before a replacement that starts there.
func compareEdits(a, b edit) int {
	if a.start != b.start {
		return a.start - b.start
	}
	return a.end - b.end
}

// editsOf returns a fix's edits in order. Its insertions at one point keep theirs.
func editsOf(fix *finding.Fix) []edit {
	edits := make([]edit, len(fix.Edits))
	for i, e := range fix.Edits {
		edits[i] = edit{e.Start, e.End, e.NewText}
	}
	slices.SortStableFunc(edits, compareEdits)
	return edits
}

// wellFormed reports whether ordered edits lie apart, within a file of the given size.
func wellFormed(edits []edit, size int) bool {
	at := 0
	for _, e := range edits {
		if e.start < at || e.end < e.start {
			return false
		}
		at = e.end
	}
	return at <= size
}

// A merger combines the fixes of one file.
type merger struct {
	// importsEnd is where the file's first declaration after the imports starts.
	importsEnd int
	edits      []edit
}

// add merges in a fix's ordered edits, or reports false if the fix has to wait for the next round.
func (m *merger) add(edits []edit) bool {
	if slices.ContainsFunc(edits, m.conflicts) {
		return false
	}
	// Going backwards, each insertion goes before those that follow it in its own
	// fix. So a second import lands inside a closing parenthesis that both add.
	limit := len(m.edits)
	for _, e := range slices.Backward(edits) {
		from, _ := slices.BinarySearchFunc(m.edits[:limit], e, compareEdits)
		to := from
		for to < limit && compareEdits(m.edits[to], e) == 0 {
			to++
		}
		if same := slices.Index(m.edits[from:to], e); same >= 0 {
			limit = from + same
		} else {
			m.edits, limit = slices.Insert(m.edits, to, e), to
		}
	}
	return true
}

func (m *merger) conflicts(e edit) bool {
	first, _ := slices.BinarySearchFunc(m.edits, e.start, func(other edit, start int) int { return other.end - start })
	for _, other := range m.edits[first:] {
		switch {
		case other.start > e.end:
			return false
		case e.inserts() && other.inserts():
			// In code, two fixes that each insert ")" need two, and the order of
			// different texts matters. The next round sees which.
			if e.start >= m.importsEnd {
				return true
			}
		case e != other && e.start < other.end && other.start < e.end:
			return true
		}
	}
	return false
}
