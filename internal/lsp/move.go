package lsp

import (
	"slices"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"go.lsp.dev/protocol"
)

// A revision is one change to a text. It tells where the old text's parts have gone.
type revision struct {
	before, after *text
	// edits are in order. They are no wider than needed, since an editor may send
	// a whole line or file for one new character.
	edits []udiff.Edit
}

// replace returns the revision that puts something in the place of the bytes [start, end).
func (t *text) replace(start, end int, with string) revision {
	r := revision{before: t, after: newText(string(t.content[:start]) + with + string(t.content[end:]))}
	for _, e := range udiff.Lines(string(t.content[start:end]), with) {
		e.Start, e.End = start+e.Start, start+e.End
		r.edits = append(r.edits, t.narrow(e))
	}
	return r
}

// narrow takes from both ends of an edit what it leaves as it is.
func (t *text) narrow(e udiff.Edit) udiff.Edit {
	for e.Start < e.End && e.New != "" {
		old, size := utf8.DecodeLastRune(t.content[e.Start:e.End])
		if last, newSize := utf8.DecodeLastRuneInString(e.New); last != old || newSize != size {
			break
		}
		e.End, e.New = e.End-size, e.New[:len(e.New)-size]
	}
	for e.Start < e.End && e.New != "" {
		old, size := utf8.DecodeRune(t.content[e.Start:e.End])
		if first, newSize := utf8.DecodeRuneInString(e.New); first != old || newSize != size {
			break
		}
		e.Start, e.New = e.Start+size, e.New[size:]
	}
	return e
}

// move returns where a range is after the revision, and whether any of it is left.
// What is typed at either of its ends stays outside.
func (r revision) move(old protocol.Range) (moved protocol.Range, left bool) {
	start, end := r.before.offset(old.Start), r.before.offset(old.End)
	for _, e := range slices.Backward(r.edits) {
		growth := len(e.New) - (e.End - e.Start)
		switch {
		case e.End <= start:
			start, end = start+growth, end+growth
		case e.Start >= end:
		case e.Start <= start && e.End >= end:
			return moved, false
		default:
			start, end = min(start, e.Start), max(end, e.End)+growth
		}
	}
	return r.after.between(start, end), true
}

// moveDiagnostics makes the diagnostics of d follow a revision of the document edited, which may be d.
func (d *document) moveDiagnostics(edited *document, r revision) {
	var kept []protocol.Diagnostic
	for _, diagnostic := range d.diagnostics {
		left := true
		if d == edited {
			diagnostic.Range, left = r.move(diagnostic.Range)
		}
		steps := diagnostic.RelatedInformation
		diagnostic.RelatedInformation = nil
		for _, step := range steps {
			stepLeft := true
			if pathOf(step.Location.URI) == edited.path {
				step.Location.Range, stepLeft = r.move(step.Location.Range)
			}
			if stepLeft {
				diagnostic.RelatedInformation = append(diagnostic.RelatedInformation, step)
			}
		}
		if left {
			kept = append(kept, diagnostic)
		}
	}
	d.diagnostics = kept
}
