package report

import (
	"os"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/statuslint/statuslint/internal/finding"
)

const byteOrderMark = "\uFEFF"

// sources reads each file once, as lines with their ends. A file that cannot
// be read, such as the target of a //line directive, has no lines.
type sources map[string][]string

func (r Report) sources() sources {
	s := sources{}
	for file, content := range r.Overlay {
		s[file] = slices.Collect(strings.Lines(string(content)))
	}
	return s
}

func (s sources) lines(file string) []string {
	lines, read := s[file]
	if !read {
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			content, _ := os.ReadFile(file)
			lines = slices.Collect(strings.Lines(string(content)))
		}
		s[file] = lines
	}
	return lines
}

func (s sources) text(file string) string { return strings.Join(s.lines(file), "") }

// rawLine returns a line with its end, or "" if there is no such line.
func (s sources) rawLine(file string, number int) string {
	lines := s.lines(file)
	if number < 1 || number > len(lines) {
		return ""
	}
	return lines[number-1]
}

// split cuts a line at a byte column, and drops the byte order mark and the line's end.
func (s sources) split(file string, line, column int) (before, after string) {
	text := strings.TrimRight(s.rawLine(file, line), "\r\n")
	cut := min(max(column-1, 0), len(text))
	before, after = text[:cut], text[cut:]
	if line == 1 {
		before, after = strings.TrimPrefix(before, byteOrderMark), strings.TrimPrefix(after, byteOrderMark)
	}
	return before, after
}

// utf16Column converts a byte column to one in UTF-16 code units, as editors count.
func (s sources) utf16Column(file string, line, column int) int {
	if column < 1 || s.rawLine(file, line) == "" {
		return column
	}
	before, _ := s.split(file, line, column)
	return len(utf16.Encode([]rune(before))) + 1
}

// newText is an edit's text with the line ends of its file.
func (s sources) newText(edit finding.Edit) string {
	line := s.rawLine(edit.Span.File, edit.Span.Line)
	if !strings.HasSuffix(line, "\n") {
		line = s.rawLine(edit.Span.File, edit.Span.Line-1)
	}
	if strings.HasSuffix(line, "\r\n") {
		return strings.ReplaceAll(edit.NewText, "\n", "\r\n")
	}
	return edit.NewText
}
