package lsp

import (
	"bytes"
	"cmp"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"go.lsp.dev/protocol"

	"github.com/statuslint/statuslint/internal/finding"
)

// A text is the content of a file at one time. It translates between offsets,
// Go's lines and byte columns, and the protocol's lines and UTF-16 columns.
type text struct {
	// content is never nil, which would hide a file in an overlay.
	content []byte
	// lines and goLines hold the offsets at which lines start. In the protocol
	// a lone CR ends a line too.
	lines, goLines []int
}

func newText(content string) *text {
	t := &text{content: append([]byte{}, content...), lines: []int{0}, goLines: []int{0}}
	for i, b := range t.content {
		switch {
		case b == '\n':
			t.lines, t.goLines = append(t.lines, i+1), append(t.goLines, i+1)
		case b == '\r' && !bytes.HasPrefix(t.content[i:], []byte("\r\n")):
			t.lines = append(t.lines, i+1)
		}
	}
	return t
}

// offset takes a position past the end of its line, or of the text, for that end.
func (t *text) offset(p protocol.Position) int {
	if int64(p.Line) >= int64(len(t.lines)) {
		return len(t.content)
	}
	at := t.lines[p.Line]
	for units := uint32(0); units < p.Character && at < len(t.content) && t.content[at] != '\r' && t.content[at] != '\n'; {
		r, size := utf8.DecodeRune(t.content[at:])
		at, units = at+size, units+uint32(utf16.RuneLen(r))
	}
	return at
}

func (t *text) position(offset int) protocol.Position {
	line, startsLine := slices.BinarySearch(t.lines, offset)
	if !startsLine {
		line--
	}
	units := utf16.Encode(bytes.Runes(t.content[t.lines[line]:offset]))
	return protocol.Position{Line: uint32(line), Character: uint32(len(units))}
}

func (t *text) between(start, end int) protocol.Range {
	return protocol.Range{Start: t.position(start), End: t.position(end)}
}

// goOffset stays within the text, since a //line directive can name any place.
func (t *text) goOffset(line, column int) int {
	if line > len(t.goLines) {
		return len(t.content)
	}
	return min(t.goLines[max(line, 1)-1]+max(column, 1)-1, len(t.content))
}

func (t *text) rangeOf(s finding.Span) protocol.Range {
	start := t.goOffset(s.Line, s.Column)
	return t.between(start, max(start, t.goOffset(s.EndLine, s.EndColumn)))
}

// editsTo returns the edits, each of whole lines and in order, that turn t into another content.
func (t *text) editsTo(content string) []protocol.TextEdit {
	var edits []protocol.TextEdit
	for _, e := range udiff.Lines(string(t.content), content) {
		edits = append(edits, protocol.TextEdit{Range: t.between(e.Start, e.End), NewText: e.New})
	}
	return edits
}

func comparePositions(a, b protocol.Position) int {
	return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Character, b.Character))
}

// touch reports whether two ranges overlap or meet.
func touch(a, b protocol.Range) bool {
	return comparePositions(a.Start, b.End) <= 0 && comparePositions(b.Start, a.End) <= 0
}
