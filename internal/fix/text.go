package fix

import (
	"go/format"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

const byteOrderMark = "\uFEFF"

// apply makes ordered edits. New lines end like the line that they are put in.
func apply(source string, edits []edit) string {
	var out strings.Builder
	at := 0
	for _, e := range edits {
		out.WriteString(source[at:e.start])
		out.WriteString(strings.ReplaceAll(toLF(e.text), "\n", lineEndAt(source, e.start)))
		at = e.end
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
