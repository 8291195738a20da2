package load_test

import (
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/load"
)

func TestBadInputGivesItsCauseAndTheOtherFindings(t *testing.T) {
	for _, test := range []struct {
		name, files string
		patterns    []string
		want        []string
	}{
		{
			name:  "error in a body",
			files: "-- low/bad.go --\npackage low\nfunc f() int { return \"\" }\n",
			want:  []string{chainFinding, `error low/bad.go:2:23: cannot use ""…`, "incomplete m/low"},
		},
		{
			name:  "syntax error",
			files: "-- low/bad.go --\npackage low\nfunc f( {\n\tx :=\n}\nfunc g( {\n",
			want:  []string{chainFinding, "error low/bad.go:2:9: expected ')'…", "incomplete m/low"},
		},
		{
			name:  "no package clause",
			files: "-- low/bad.go --\n\nfunc f() {}\n-- low/empty.go --\n",
			want:  []string{chainFinding, "error low/bad.go:2:1: expected 'package'…", "error low/empty.go:1:1: expected 'package'…", "incomplete m/low"},
		},
		{
			name:  "importer of a declaration with errors",
			files: "-- low/bad.go --\npackage low\nvar V Undefined\n-- use/use.go --\npackage use\nimport \"m/low\"\nconst Show = 1\nvar _ = low.V.X\n",
			want:  []string{chainFinding, "error low/bad.go:2:7: undefined: Undefined", "incomplete m/low", "incomplete m/use"},
		},
		{
			name:  "importer of a declaration lost to a syntax error",
			files: "-- low/bad.go --\npackage low\nfunk F() {}\n-- use/use.go --\npackage use\nimport (\"m/low\"; \"m/mid\")\nvar _ = low.F\n",
			want: []string{
				chainFinding, "error low/bad.go:2:1: expected declaration…", `error use/use.go:2:18: "m/mid" imported and not used`,
				"incomplete m/low", "incomplete m/use",
			},
		},
		{
			name:     "error in a package that is not named",
			files:    "-- low/bad.go --\npackage low\nfunc f() { g() }\n",
			patterns: []string{"./top"},
			want:     []string{chainFinding, "error low/bad.go:2:12: undefined: g"},
		},
		{
			name:  "error in a test",
			files: "-- top/top_test.go --\npackage top\nfunc f() { g() }\n",
			want:  []string{chainFinding, "error top/top_test.go:2:12: undefined: g", "incomplete m/top"},
		},
		{
			name:  "syntax error in the imports of a test",
			files: "-- top/top_test.go --\npackage top\nimport (\n",
			want:  []string{chainFinding, "error top/top_test.go:2:10: expected ')'…", "incomplete m/top"},
		},
		{
			name:  "error in a package with tests",
			files: tested + "-- low/bad.go --\npackage low\nfunc f() { g() }\n",
			want:  []string{"low/external_test.go:7: Hook Boom panic", chainFinding, "error low/bad.go:2:12: undefined: g", "incomplete m/low"},
		},
		{
			name:  "missing dependency",
			files: "-- a/a.go --\npackage a\nimport \"example.com/gone\"\nvar X gone.T = y\n-- b/b.go --\npackage b\nimport _ \"example.com/gone\"\n",
			want: []string{
				chainFinding,
				"error a/a.go:2:8: no required module provides package example.com/gone; to add it: go get example.com/gone",
				"error b/b.go:2:10: no required module provides package example.com/gone…",
				"incomplete m/a", "incomplete m/b",
			},
		},
		{
			name:     "missing dependency that a pattern names",
			files:    "-- a/a.go --\npackage a\nimport _ \"example.com/gone\"\n",
			patterns: []string{"all"},
			want:     []string{chainFinding, "error a/a.go:2:10: no required module…", "incomplete m/a"},
		},
		{
			name:  "import cycle",
			files: "-- a/a.go --\npackage a\nimport \"m/b\"\nvar A = b.B\n-- b/b.go --\npackage b\nimport \"m/a\"\nvar B = a.A\n",
			want:  []string{chainFinding, "error m/a: import cycle not allowed: m/a imports m/b imports m/a", "incomplete m/a", "incomplete m/b"},
		},
		{
			name:  "import cycle in a test",
			files: "-- mid/mid_test.go --\npackage mid\nimport \"m/top\"\nvar _ = top.Use\n",
			want:  []string{chainFinding, "error m/mid: import cycle not allowed in test: m/mid imports m/top imports m/mid", "incomplete m/mid"},
		},
		{
			name:  "two packages in a folder",
			files: "-- a/a.go --\npackage a\n-- a/b.go --\npackage b\n",
			want:  []string{chainFinding, "error m/a: found packages a (a.go) and b (b.go)…", "incomplete m/a"},
		},
		{
			name:  "missing embedded file",
			files: "-- top/embed.go --\npackage top\nimport _ \"embed\"\n//go:embed dist\nvar s string\n",
			want:  []string{chainFinding},
		},
		{
			name:  "language version",
			files: "-- go.mod --\nmodule m\ngo 1.21\n-- a/a.go --\npackage a\nfunc f() { for range 3 {} }\n",
			want:  []string{chainFinding, "error a/a.go:2:22: cannot range over 3…", "incomplete m/a"},
		},
		{
			name:     "wrong patterns",
			files:    "-- docs/index.md --\n",
			patterns: []string{"./top", "./nope", "./docs", "./docs/...", "nope"},
			want: []string{
				chainFinding,
				"error pattern ./docs/... matches no packages",
				"error ./docs: no Go files in docs",
				"error ./nope: stat nope: directory not found",
				"error nope: package nope is not in std…",
			},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, chain+test.files)
			p.CacheDir = t.TempDir()
			for range 2 {
				p.expect(p.run(test.patterns...), test.want...)
			}
		})
	}
}

func TestNothingToAnalyse(t *testing.T) {
	for _, test := range []struct{ name, files, dir, want string }{
		{"no module", "-- go.txt --\n-- a.go --\npackage a\n", "", "no go.mod in "},
		{"damaged go.mod", "-- go.mod --\nmodul m\n", "", "go.mod:1: unknown directive"},
		{"no such folder", "", "nope", "nope"},
		{"file for a folder", "", "go.mod", "go.mod is not a folder"},
	} {
		t.Run(test.name, func(t *testing.T) {
			p := newProject(t, test.files)
			p.Dir = p.path(test.dir)
			if _, err := load.Run(t.Context(), p.Config); err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want %q", err, test.want)
			}
		})
	}
	t.Run("no go command", func(t *testing.T) {
		t.Setenv("PATH", "")
		if _, err := load.Run(t.Context(), newProject(t, chain).Config); err == nil || !strings.Contains(err.Error(), "not on the PATH") {
			t.Errorf("got %v", err)
		}
	})
}

func TestPanicCostsOneAnalyzerInOnePackage(t *testing.T) {
	p := newProject(t, chain+"-- mid/more.go --\npackage mid\nconst Show = 1\n")
	p.CacheDir = t.TempDir()
	p.Analyzers = append(p.Analyzers, &analysis.Analyzer{Name: "faulty", Doc: "faulty", Run: func(pass *analysis.Pass) (any, error) {
		if pass.Pkg.Name() == "mid" {
			_ = pass.Files[9]
		}
		return nil, nil
	}})
	for range 2 {
		p.expect(p.run(), "mid/more.go:2: Show is 1", chainFinding,
			"error m/mid: internal error in the faulty analysis of package m/mid: runtime error: index out of range [9] with length 2 (load_test.TestPanicCosts…",
			"incomplete m/mid")
	}
}
