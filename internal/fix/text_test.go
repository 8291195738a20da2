package fix_test

import (
	"maps"
	"strings"
	"testing"
)

// libraries give the tests something to import that is quicker to load than the standard library.
var libraries = files{
	"old/old.go":     "package old\n\nconst (\n\tOne = iota\n\tTwo\n\tDot\n\tStays\n)\n",
	"fresh/fresh.go": "package fresh\n\nconst First = 1\n",
	"other/other.go": "package other\n\nconst Second = 2\n",
	"go-odd/odd.go":  "package even\n\nconst Odd = 1\n",
}

var textRules = []rule{
	rename("old.One", "fresh.First", "example.com/m/fresh"),
	rename("old.Two", "other.Second", "example.com/m/other"),
	rename("even.Odd", "1"),
	rename("legacy.Stays", "1"),
	rename("short", "muchLonger"),
	{pattern: `= (Dot)\b`, groups: []string{"1"}},
	{pattern: `(777)`, groups: []string{"7 +\n\t7"}},
	// An insertion that lies inside the replacement of the rule after it.
	{pattern: `\b5()5\b`, groups: []string{"_"}},
	{pattern: `(\(5_?5\))`, groups: []string{"55 * 1"}},
	// Two fixes that each need a ")" of their own at one offset.
	{pattern: `= (-)[-+]8()`, groups: []string{"min(0, ", ")"}},
	{pattern: `(\+)8()`, groups: []string{"max(0, ", ")"}},
}

// A textCase is a file without its package clause. @ stands for the module's path.
type textCase struct{ name, before, after string }

var textCases = []textCase{
	{"two fixes add one import",
		"\nimport (\n\t\"@/old\"\n)\n\nvar a, b, c = old.One, old.One, old.Stays\n",
		"\nimport (\n\t\"@/fresh\"\n\t\"@/old\"\n)\n\nvar a, b, c = fresh.First, fresh.First, old.Stays\n"},
	{"a lone import gains two others",
		"\nimport \"@/old\"\n\nvar a, b, c, d = old.One, old.Two, old.One, old.Stays\n",
		"\nimport (\n\t\"@/fresh\"\n\t\"@/old\"\n\t\"@/other\"\n)\n\nvar a, b, c, d = fresh.First, other.Second, fresh.First, old.Stays\n"},
	{"a lone import is replaced",
		"\nimport \"@/old\"\n\nvar a = old.One\n",
		"\nimport \"@/fresh\"\n\nvar a = fresh.First\n"},
	{"a package is not named like its folder",
		"\nimport \"@/go-odd\"\n\nvar a = even.Odd\n",
		"\nvar a = 1\n"},
	{"a renamed import in a group of its own",
		"\nimport (\n\t_ \"@/fresh\"\n\n\tlegacy \"@/old\"\n)\n\nvar a = legacy.Stays\n",
		"\nimport (\n\t_ \"@/fresh\"\n)\n\nvar a = 1\n"},
	{"a dot import",
		"\nimport (\n\t. \"@/old\"\n)\n\nvar a = Dot\n",
		"\nvar a = 1\n"},
	{"a dot import that is still used",
		"\nimport . \"@/old\"\n\nvar a = Dot + Stays\n",
		"\nimport . \"@/old\"\n\nvar a = 1 + Stays\n"},
	{"the name lives on as a variable",
		"\nimport \"@/go-odd\"\n\nvar a = even.Odd\n\nfunc f(even struct{ N int }) int { return even.N }\n",
		"\nvar a = 1\n\nfunc f(even struct{ N int }) int { return even.N }\n"},
	{"comments of an import stay",
		"\nimport (\n\t// above\n\t\"@/go-odd\" // beside\n\t_ \"@/old\"\n)\n\nvar a = even.Odd\n",
		"\nimport (\n\t// above\n\t// beside\n\t_ \"@/old\"\n)\n\nvar a = 1\n"},
	{"comments of the last import stay",
		"\n// above\nimport legacy /* inside */ \"@/old\" // beside\n\nvar a = legacy.Stays\n",
		"\n// above\n/* inside */ // beside\n\nvar a = 1\n"},
	{"imports on one line",
		"import (legacy \"@/old\"; _ \"@/other\"; \"@/go-odd\"); var a = even.Odd+legacy.Stays\n",
		"import (_ \"@/other\"; ); var a = 1+1\n"},
	{"a formatted file is aligned",
		"\nvar (\n\tshort = 1 // one\n\tb     = 2 // two\n)\n",
		"\nvar (\n\tmuchLonger = 1 // one\n\tb          = 2 // two\n)\n"},
	{"a file that is not formatted keeps its other bytes",
		"\nimport (\n  _ \"@/other\"\n\n  \"@/go-odd\"\n\n  _ \"@/fresh\"\n)\nvar (\n  short=even.Odd  \n\n\n  b = 0X2\n)\n",
		"\nimport (\n  _ \"@/other\"\n\n  _ \"@/fresh\"\n)\nvar (\n  muchLonger=1  \n\n\n  b = 0X2\n)\n"},
	{"a fix has a line break",
		"\nvar a = 777\n",
		"\nvar a = 7 +\n\t7\n"},
	{"an insertion inside a replacement waits",
		"\nvar a = (55)\n",
		"\nvar a = 5_5 * 1\n"},
	{"equal insertions in code are both made",
		"\nvar a = -+8\n",
		"\nvar a = min(0, max(0, 8))\n"},
}

// Each case must come out the same in each of the ways that editors save files.
func TestText(t *testing.T) {
	t.Parallel()
	crlf := func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }
	for name, save := range map[string]func(string) string{
		"plain":            func(s string) string { return s },
		"CRLF":             crlf,
		"BOM":              func(s string) string { return "\uFEFF" + s },
		"no final newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
		"all three":        func(s string) string { return "\uFEFF" + crlf(strings.TrimSuffix(s, "\n")) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			before, after := maps.Clone(libraries), files{}
			for _, c := range textCases {
				path := strings.ReplaceAll(c.name, " ", "_") + "/café menu.go"
				before[path] = save("package p\n" + strings.ReplaceAll(c.before, "@", "example.com/m"))
				after[path] = save("package p\n" + strings.ReplaceAll(c.after, "@", "example.com/m"))
			}
			dir := module(t, before)
			outcome := fixAndCompare(t, dir, options(dir, textRules...), after)
			equal(t, "dropped", outcome.Dropped, nil)
			run(t, dir, "go", "build", "./...")
		})
	}
}

func TestMixedLineEndsStay(t *testing.T) {
	t.Parallel()
	dir := module(t, files{"a.go": "package p\n\r\nvar (\n\tshort = 1\r\n\tb     = 2\n\tc     = 3\r\n)\n\nvar d = 777\r\n"})
	fixAndCompare(t, dir, options(dir, textRules...), files{
		"a.go": "package p\n\r\nvar (\n\tmuchLonger = 1\r\n\tb          = 2\n\tc          = 3\r\n)\n\nvar d = 7 +\r\n\t7\r\n",
	})
}
