package manual_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/linttest"
	"github.com/statuslint/statuslint/internal/manual"
)

// After a change to a check's doc.go or options, run: go test ./internal/manual -update
func TestPagesAreCurrent(t *testing.T) {
	const (
		dir    = "../../docs/checks"
		notice = "<!-- Generated from the checks' doc.go by: go test ./internal/manual -update -->\n\n"
		footer = "\nSee also the [terms](README.md#terms), and [what holds for every check](README.md#what-holds-for-every-check).\n"
	)
	pages := map[string]string{"README.md": manual.MarkdownIndex(analyzers.All())}
	for _, a := range analyzers.All() {
		pages[a.Name+".md"] = manual.Markdown(a) + footer
	}
	for name, page := range pages {
		linttest.Golden(t, filepath.Join(dir, name), []byte(notice+page))
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if pages[entry.Name()] == "" && filepath.Ext(entry.Name()) == ".md" {
			t.Errorf("docs/checks/%s belongs to no check", entry.Name())
		}
	}
}

func TestPagesShareTheirHeadings(t *testing.T) {
	for _, a := range analyzers.All() {
		rest := strings.Split(manual.Markdown(a), "\n")
		for _, heading := range []string{"Example", "Instead", "Why it matters", "Fix"} {
			i := slices.Index(rest, "## "+heading)
			if i < 0 {
				t.Errorf("%s has no section %q, or has it too early", a.Name, heading)
			}
			rest = rest[i+1:]
		}
	}
}

var sample = check.New(check.Check{
	Name:    "sample",
	DocFile: "// Package sample reports a *status.Error that is\n// misused. It is like `*p[0]`.\n//\n// # Example\n//\n//\tfunc f() {\n//\t\tg()\n//\t}\npackage sample",
	Options: []check.Option{{Name: "all", Usage: "report a || b as <c>"}},
})

func TestLayout(t *testing.T) {
	list, _, hasTerms := strings.Cut(manual.TextIndex([]*analysis.Analyzer{sample}), "\n# Terms\n")
	if !hasTerms {
		t.Error("the index has no terms")
	}
	for got, want := range map[string]string{
		manual.Text(sample): "sample reports a *status.Error that is misused. It is like `*p[0]`.\n\n" +
			"# Example\n\n    func f() {\n        g()\n    }\n\n" +
			"# Options\n\n  - -sample.all (default false): report a || b as <c>\n",
		manual.Markdown(sample): "# sample\n\nReports a \\*status.Error that is misused. It is like `*p[0]`.\n\n" +
			"## Example\n\n```go\nfunc f() {\n\tg()\n}\n```\n\n" +
			"## Options\n\n| Flag | Setting | Default | Meaning |\n|---|---|---|---|\n" +
			"| `-sample.all=true` | `options: {sample: {all: true}}` | false | Report a \\|\\| b as \\<c> |\n",
		list: "sample  Reports a *status.Error that is misused.\n",
	} {
		if got != want {
			t.Errorf("got:\n%s\nwant:\n%s", got, want)
		}
	}
}
