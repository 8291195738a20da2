package report_test

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/report"
)

// A source is a file on disk to make findings in.
type source struct{ path, text string }

func newSource(t *testing.T, name, text string) source {
	t.Helper()
	s := source{filepath.Join(t.TempDir(), name), text}
	if err := os.WriteFile(s.path, []byte(text), 0o644); err != nil {
		t.Skipf("this system has no such file names: %v", err)
	}
	return s
}

// edit replaces the first occurrence of old.
func (s source) edit(old, replacement string) finding.Edit {
	position := func(offset int) (line, column int) {
		return strings.Count(s.text[:offset], "\n") + 1, offset - strings.LastIndex(s.text[:offset], "\n")
	}
	e := finding.Edit{Span: finding.Span{File: s.path}, Start: strings.Index(s.text, old), NewText: replacement}
	e.End = e.Start + len(old)
	e.Span.Line, e.Span.Column = position(e.Start)
	e.Span.EndLine, e.Span.EndColumn = position(e.End)
	return e
}

func (s source) finding(code, message string) finding.Finding {
	return finding.Finding{Check: "wrapverb", Span: s.edit(code, "").Span, Message: message, Code: code}
}

func (s source) report(findings ...finding.Finding) report.Report {
	return report.Report{Dir: filepath.Dir(s.path), Findings: findings}
}

func render(t *testing.T, format func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	if err := format(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func expectJSON(t *testing.T, got any, wantText string) {
	t.Helper()
	if diff := cmp.Diff(parseJSON(t, wantText), got); diff != "" {
		t.Error(diff)
	}
}

func parseJSON(t *testing.T, text string) (value any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

func TestLinesKeepEachFindingOnOneHarmlessLine(t *testing.T) {
	s := newSource(t, "é \x1b[2J\n.go", "x %v")
	expect(t, render(t, s.report(s.finding("%v", "a \"b\" \\ \u202e\r\n\xff")).Lines), `é \x1b[2J\n.go:1:3: a "b" \ \u202e\r\n\xff (wrapverb)`+"\n")
}

func TestProblemText(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "p", "a.go")
	for want, p := range map[string]report.Problem{
		"p/a.go:3:4: wrong":                {File: file, Line: 3, Column: 4, Message: "wrong"},
		"p/a.go:3: wrong":                  {File: file, Line: 3, Message: "wrong"},
		"p/a.go: wrong":                    {File: file, Message: "wrong\n"},
		"statuslint: add it:\n\tgo get\\a": {Message: "add it:\r\n\t\tgo get\a"},
	} {
		expect(t, p.Text(dir), want)
	}
}

func TestJSON(t *testing.T) {
	s := newSource(t, "a.go", "\uFEFFimport (\r\n)\r\né(\"%v\")")
	f := s.finding("%v", "<drops>")
	f.Related = []finding.Related{{Span: s.edit("é", "").Span, Message: "from here"}}
	f.Fix = &finding.Fix{Message: "use %w", Edits: []finding.Edit{s.edit("(", "(\n\t\"fmt\""), s.edit("v", "\nw")}}
	expectJSON(t, parseJSON(t, render(t, s.report(f, s.finding("é", "bare")).JSON)), `{"version": 1, "findings": [
		{"check": "wrapverb", "level": "error", "file": "a.go", "line": 3, "column": 5, "end_line": 3, "end_column": 7, "message": "<drops>",
		 "related": [{"file": "a.go", "line": 3, "column": 1, "end_line": 3, "end_column": 3, "message": "from here"}],
		 "fix": {"message": "use %w", "safe": false, "edits": [
			{"file": "a.go", "line": 1, "column": 11, "end_line": 1, "end_column": 12, "start": 10, "end": 11, "new_text": "(\r\n\t\"fmt\""},
			{"file": "a.go", "line": 3, "column": 6, "end_line": 3, "end_column": 7, "start": 21, "end": 22, "new_text": "\r\nw"}]}},
		{"check": "wrapverb", "level": "error", "file": "a.go", "line": 3, "column": 1, "end_line": 3, "end_column": 3, "message": "bare"}]}`)

	expectJSON(t, parseJSON(t, render(t, s.report().JSON)), `{"version": 1, "findings": []}`)
}

func TestGitHub(t *testing.T) {
	s := newSource(t, "a,b:%0A\n.go", "é(\"%v\",\n\terr)")
	r := s.report(s.finding("%v", "%v: a, b\r\n::stop-commands::x"), s.finding(",\n\terr", "two lines"))
	expect(t, render(t, r.GitHub),
		`::error file=a%2Cb%3A%250A%0A.go,line=1,col=4,endColumn=6,title=statuslint (wrapverb)::a,b:%250A\n.go:1:5: %25v: a, b\r\n::stop-commands::x (wrapverb)`+"\n"+
			`::error file=a%2Cb%3A%250A%0A.go,line=1,endLine=2,title=statuslint (wrapverb)::a,b:%250A\n.go:1:8: two lines (wrapverb)`+"\n")
}

func TestGitHubSpellsOutControlCharacters(t *testing.T) {
	s := newSource(t, "a\x1b[2J\u202e.go", "x")
	expect(t, render(t, s.report(s.finding("x", "bell\a")).GitHub), `::error file=a\x1b[2J\u202e.go,line=1,col=1,endColumn=2,title=statuslint (wrapverb)::a\x1b[2J\u202e.go:1:1: bell\a (wrapverb)`+"\n")
}

func TestColumnsAreThoseOfTheOverlay(t *testing.T) {
	s := newSource(t, "a.go", "on disk")
	s.text = "éé x"
	r := s.report(s.finding("x", "m"))
	r.Overlay = map[string][]byte{s.path: []byte(s.text)}
	expect(t, render(t, r.GitHub), "::error file=a.go,line=1,col=4,endColumn=5,title=statuslint (wrapverb)::a.go:1:6: m (wrapverb)\n")
}

func TestMarkdownKeepsUsersTextInCodeSpans(t *testing.T) {
	s := newSource(t, "`a`\n# b.go", "x")
	f := s.finding("x", "<img src=x> ``@you`` [a](b)\n")
	f.Warning = true
	r := s.report(f)
	r.Problems = []report.Problem{{Message: "two\n*lines*"}}
	expect(t, render(t, r.Markdown), "\n### statuslint\n\n1 finding (1 warning): 0 safe fixes, 0 unsafe fixes.\n\n**1 error: the result is incomplete.**\n\n"+
		"- **error** ` statuslint: two *lines* `\n"+
		"- `` `a`\\n# b.go:1:1 `` warning: **wrapverb**<br>``` <img src=x> ``@you`` [a](b)\\n ```\n")
}

func TestMarkdownSaysWhatItLeavesOut(t *testing.T) {
	s := newSource(t, "a.go", "x")
	f := s.finding("x", strings.Repeat("m", 200<<10))
	got := render(t, s.report(f, f, f, f, f).Markdown)
	if strings.Count(got, "**wrapverb**") != 2 || !strings.HasSuffix(got, "\n3 more would take this summary over 512 KiB.\n") {
		t.Errorf("the summary has %d bytes, and ends in %q", len(got), got[len(got)-60:])
	}
}
