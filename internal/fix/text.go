package fix

import (
	"go/format"
	"go/token"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/finding"
)

const byteOrderMark = "\uFEFF"

// fileStart is the position of a file's first byte. Each file has a file set of its own.
const fileStart token.Pos = 1

func editsOf(fix *finding.Fix) edit.Set {
	edits := make([]analysis.TextEdit, len(fix.Edits))
	for i, e := range fix.Edits {
		edits[i] = edit.ReplaceRange(fileStart+token.Pos(e.Start), fileStart+token.Pos(e.End), e.NewText)
	}
	return edit.NewSet(edits)
}

// wellFormed reports whether edits lie apart, within a file of the given size.
func wellFormed(edits edit.Set, size int) bool {
	at := fileStart
	for _, e := range edits {
		if e.Pos < at || e.End < e.Pos {
			return false
		}
		at = e.End
	}
	return int(at-fileStart) <= size
}

// apply makes ordered edits. New lines end like the line that they are put in.
func apply(source string, edits edit.Set) string {
	var out strings.Builder
	at := 0
	for _, e := range edits {
		out.WriteString(source[at : e.Pos-fileStart])
		out.WriteString(strings.ReplaceAll(toLF(string(e.NewText)), "\n", lineEndAt(source, int(e.Pos-fileStart))))
		at = int(e.End - fileStart)
	}
	out.WriteString(source[at:])
	return out.String()
}

func toLF(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// lineEndAt returns the end of the line around offset, or of the line before if it has none.
func lineEndAt(source string, offset int) string {
	end := offset + strings.IndexByte(source[offset:], '\n')
	if end < offset {
		end = strings.LastIndexByte(source, '\n')
	}
	if end > 0 && source[end-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

// canonical undoes the habits of editors that gofmt would: CRLF, a byte order mark, no final newline.
func canonical(source string) string {
	return strings.TrimSuffix(toLF(strings.TrimPrefix(source, byteOrderMark)), "\n") + "\n"
}

// isFormatted reports whether gofmt would change nothing but what canonical does.
func isFormatted(source string) bool {
	source = canonical(source)
	formatted, err := format.Source([]byte(source))
	return err == nil && string(formatted) == source
}

// reformat is gofmt, but keeps what canonical undoes.
func reformat(source string) (string, error) {
	plain := canonical(source)
	formatted, err := format.Source([]byte(plain))
	if err != nil {
		return "", err
	}
	body, hasMark := strings.CutPrefix(source, byteOrderMark)
	hasFinalNewline := strings.HasSuffix(body, "\n")
	if !hasFinalNewline {
		body += lineEndAt(body, len(body))
	}

	// The lines of body and plain correspond, so a change to one carries over to the other.
	lines := slices.Collect(strings.Lines(body))
	var out strings.Builder
	if hasMark {
		out.WriteString(byteOrderMark)
	}
	at, line := 0, 0
	for _, change := range udiff.Lines(plain, string(formatted)) {
		first := line + strings.Count(plain[at:change.Start], "\n")
		out.WriteString(strings.Join(lines[line:first], ""))
		at, line = change.End, first+strings.Count(plain[change.Start:change.End], "\n")
		for i, text := range slices.Collect(strings.Lines(change.New)) {
			replaced := lines[max(0, min(first+i, line-1))]
			out.WriteString(strings.TrimSuffix(text, "\n") + lineEndAt(replaced, 0))
		}
	}
	out.WriteString(strings.Join(lines[line:], ""))
	if hasFinalNewline {
		return out.String(), nil
	}
	return strings.TrimSuffix(strings.TrimSuffix(out.String(), "\n"), "\r"), nil
}
