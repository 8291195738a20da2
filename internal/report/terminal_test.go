package report_test

import (
	"io"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/report"
)

func onScreen(t *testing.T, r report.Report, screen report.Screen) string {
	t.Helper()
	return render(t, func(w io.Writer) error { return r.Terminal(w, screen) })
}

func TestTerminalShowsCodePathAndFix(t *testing.T) {
	s := newSource(t, "a.go", "package a; import ()\r\n\t\treturn\tf(\"日本e\u0301\x1b: %v\", err.Error())\r\n")
	f := s.finding("%v", "drops it")
	f.Related = []finding.Related{{Span: s.edit("import", "").Span, Message: "raised here"}}
	f.Fix = &finding.Fix{Message: "use %w", Safe: true, Edits: []finding.Edit{s.edit(".Error()", ""), s.edit("v", "w"), s.edit("()", "(\n\t\"fmt\"\n)")}}
	const want = "a.go:2:25: drops it (wrapverb)\n" +
		"   2 | return    f(\"日本e\u0301\\x1b: %v\", err.Error())\n" +
		"     |                         ^^\n" +
		"     = a.go:1:12: raised here\n" +
		"     = safe fix: use %w\n" +
		"     + return    f(\"日本e\u0301\\x1b: %w\", err)\n\n"
	expect(t, onScreen(t, s.report(f), report.Screen{}), want)

	coloured := onScreen(t, s.report(f), report.Screen{Colour: true})
	if coloured == want {
		t.Error("no colour")
	}
	expect(t, regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(coloured, ""), want)
}

func TestTerminalShowsTheStartOfALongRange(t *testing.T) {
	s := newSource(t, "a.go", "\tx := f(\n\t\ta,\n\n\t\tb,\n\t\tc,\n\t)\n")
	f := s.finding("f(\n\t\ta,\n\n\t\tb,\n\t\tc,\n\t)", "old")
	f.Fix = &finding.Fix{Message: "rename", Edits: []finding.Edit{s.edit("f", "g"), s.edit("a", "z")}}
	expect(t, onScreen(t, s.report(f), report.Screen{}), `a.go:1:7: old (wrapverb)
   1 | x := f(
     |      ^^
   2 |     a,
     |     ^^
   3 |
   4 |     b,
     |     ^^
     | ...
     = unsafe fix: rename
     + x := g(
     +     z,

`)
}

func TestTerminalShowsOnlyTheLinesThatAFixAdds(t *testing.T) {
	s := newSource(t, "a.go", "\tuse(x)\n\tdone()\n")
	for name, e := range map[string]finding.Edit{
		"above": s.edit("", "\tcheck(x)\n"),
		"below": s.edit("done()", "done()\n\tcheck(x)"),
	} {
		t.Run(name, func(t *testing.T) {
			f := s.finding("x", "m")
			f.Fix = &finding.Fix{Message: "check it", Edits: []finding.Edit{e}}
			expect(t, onScreen(t, s.report(f), report.Screen{}), "a.go:1:6: m (wrapverb)\n   1 | use(x)\n     |     ^\n     = unsafe fix: check it\n     + check(x)\n\n")
		})
	}
}

func TestTerminalDoesWithoutTheSource(t *testing.T) {
	s := newSource(t, "a.go", "x")
	gone := finding.Finding{Check: "leak", Message: "m", Span: finding.Span{File: s.path + ".tmpl", Line: 7, EndLine: 7}}
	past := finding.Finding{Check: "leak", Message: "m", Span: finding.Span{File: s.path, Line: 7, Column: 2, EndLine: 9, EndColumn: 1}}
	expect(t, onScreen(t, s.report(gone, past), report.Screen{}), "a.go.tmpl:7: m (leak)\n\na.go:7:2: m (leak)\n\n")
}

func TestUnderlineStaysUnderItsCodeOnAnyScreen(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "word ", "\t", "日", "e\u0301", "😀", "\x07", "\xff"}
	filler := func() (text string) {
		for range random.IntN(80) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	for range 200 {
		s, width := newSource(t, "a.go", filler()+"%v"+filler()), 40+random.IntN(80)
		lines := strings.Split(onScreen(t, s.report(s.finding("%v", "m")), report.Screen{Width: width}), "\n")
		before, _, shown := strings.Cut(lines[1], "%v")
		if !shown || uniseg.StringWidth(lines[1]) > width || uniseg.StringWidth(before) != strings.Index(lines[2], "^^") {
			t.Fatalf("%q on %d columns:\n%s\n%s", s.text, width, lines[1], lines[2])
		}
	}
}

func TestSummary(t *testing.T) {
	safe, unsafe := finding.Finding{Fix: &finding.Fix{Safe: true}}, finding.Finding{Fix: &finding.Fix{}}
	expect(t, report.Summary(nil), "No findings.")
	expect(t, report.Summary([]finding.Finding{{}}), "1 finding: 0 safe fixes, 0 unsafe fixes.")
	expect(t, report.Summary([]finding.Finding{safe, safe, unsafe, {}}), "4 findings: 2 safe fixes (-fix), 1 unsafe fix (-fix -unsafe).")
}

func TestAnExcerptIsNoWorkflowCommand(t *testing.T) {
	s := newSource(t, "::error::a.go", "##[error]x ##[error]y")
	r := s.report(s.finding("[error]x", "m"))
	got := render(t, func(w io.Writer) error { return r.Terminal(w, report.Screen{}) })
	if strings.HasPrefix(got, "::") || strings.Contains(got, "##[") {
		t.Errorf("got:\n%s", got)
	}
}
