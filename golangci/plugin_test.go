package golangci

import (
	"go/ast"
	"go/format"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/edit"
)

// internal/integration runs the plugin in the real golangci-lint.

func TestRegistered(t *testing.T) {
	newPlugin, err := register.GetPlugin("statuslint")
	if err != nil {
		t.Fatal(err)
	}
	p, err := newPlugin(nil)
	if err != nil {
		t.Fatal(err)
	}
	built, err := p.BuildAnalyzers()
	if err != nil || len(built) != 1 || analysis.Validate(built) != nil {
		t.Errorf("got the analyzers %v and the error %v, want one that is valid", built, err)
	}
	for _, key := range []string{"chekcs", "baseline"} {
		if _, err := newPlugin(map[string]any{key: "x"}); err == nil || !strings.Contains(err.Error(), key) {
			t.Errorf("the setting %s gives the error %v", key, err)
		}
	}
}

func typeCheck(t *testing.T, source string) *analysis.Pass {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", source, parser.ParseComments)
	if err != nil {
		t.Fatalf("%v in:\n%s", err, source)
	}
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{}}
	config := types.Config{Importer: importer.ForCompiler(fset, "source", nil)}
	if _, err := config.Check("p", fset, []*ast.File{file}, info); err != nil {
		t.Fatalf("%v in:\n%s", err, source)
	}
	return &analysis.Pass{Fset: fset, Files: []*ast.File{file}, TypesInfo: info, ReadFile: func(string) ([]byte, error) { return []byte(source), nil }}
}

// A rewrite offers a fix for each match of a pattern, with a text for each of its groups.
type rewrite struct {
	pattern string
	groups  []string
}

// lint runs the plugin with a check for each rewrite.
func lint(t *testing.T, source string, rewrites []rewrite) (diagnostics []analysis.Diagnostic) {
	t.Helper()
	p := new(plugin)
	for _, r := range rewrites {
		p.checks = append(p.checks, &analysis.Analyzer{Name: "rewrite", Run: func(pass *analysis.Pass) (any, error) {
			for _, match := range regexp.MustCompile(r.pattern).FindAllStringSubmatchIndex(source, -1) {
				var fix analysis.SuggestedFix
				for i, text := range r.groups {
					fix.TextEdits = append(fix.TextEdits, analysis.TextEdit{Pos: token.Pos(1 + match[2*i+2]), End: token.Pos(1 + match[2*i+3]), NewText: []byte(text)})
				}
				pass.Report(analysis.Diagnostic{Pos: token.Pos(1 + match[0]), SuggestedFixes: []analysis.SuggestedFix{fix}})
			}
			return nil, nil
		}})
	}
	pass := typeCheck(t, source)
	pass.Report = func(d analysis.Diagnostic) { diagnostics = append(diagnostics, d) }
	if _, err := p.run(pass); err != nil {
		t.Fatal(err)
	}
	return diagnostics
}

// applyFixes works as golangci-lint does: it sorts all edits, and merges equal neighbours.
func applyFixes(source string, diagnostics []analysis.Diagnostic) string {
	var edits []analysis.TextEdit
	for _, d := range diagnostics {
		for _, fix := range d.SuggestedFixes {
			edits = append(edits, fix.TextEdits...)
		}
	}
	slices.SortStableFunc(edits, edit.Compare)
	edits = slices.CompactFunc(edits, func(a, b analysis.TextEdit) bool { return edit.Set{a}.Has(b) })
	for _, e := range slices.Backward(edits) {
		source = source[:e.Pos-1] + string(e.NewText) + source[e.End-1:]
	}
	return source
}

func TestFixes(t *testing.T) {
	constant := rewrite{`(utf8\.UTFMax)`, []string{"4"}}
	for name, c := range map[string]struct {
		before   string
		rewrites []rewrite
		after    string
	}{
		"a lone import": {
			"import \"unicode/utf8\"\n\nvar a, b = utf8.UTFMax, utf8.UTFMax\n", []rewrite{constant}, "var a, b = 4, 4\n"},
		"another linter's nolint": {
			"import \"unicode/utf8\"\n\nvar a, b = utf8.UTFMax, utf8.UTFMax //nolint:mnd // all is well\n", []rewrite{constant},
			"var a, b = 4, 4 //nolint:mnd // all is well\n"},
		"a nolint that may cover a fix": {
			"import \"unicode/utf8\"\n\nvar a = utf8.UTFMax\n\n//nolint:all\nvar b = utf8.UTFMax\n\nvar c = utf8.UTFMax\n", []rewrite{constant},
			"import \"unicode/utf8\"\n\nvar a = utf8.UTFMax\n\n//nolint:all\nvar b = utf8.UTFMax\n\nvar c = utf8.UTFMax\n"},
		"a nolint and one fix": {
			"import \"unicode/utf8\"\n\nvar a = utf8.UTFMax\n\nvar c int //nolint:all\n", []rewrite{constant},
			"var a = 4\n\nvar c int //nolint:all\n"},
		"an import in a group": {
			"import (\n\t_ \"math/bits\"\n\t\"unicode/utf8\"\n\t_ \"unsafe\"\n)\n\nvar a = utf8.UTFMax\n", []rewrite{constant},
			"import (\n\t_ \"math/bits\"\n\t_ \"unsafe\"\n)\n\nvar a = 4\n"},
		"an import with a comment": {
			"import \"unicode/utf8\" // why\n\nvar a, b = utf8.UTFMax, utf8.UTFMax\n", []rewrite{constant}, "// why\n\nvar a, b = 4, 4\n"},
		"imports on one line": {
			"import (\"unicode/utf8\"; _ \"unsafe\")\n\nvar a = utf8.UTFMax\n", []rewrite{constant}, "import (\n\t_ \"unsafe\"\n)\n\nvar a = 4\n"},
		"a lone import on the line of the code, which gains another": {
			"import \"unicode/utf8\"; var a = utf8.UTFMax\n",
			[]rewrite{{`import( )()"unicode/utf8"().*(utf8.UTFMax)`, []string{" (\n\t", "\"math/bits\"\n\t", "\n)", "bits.UintSize"}}},
			"import (\n\t\"math/bits\"\n)\n\nvar a = bits.UintSize\n"},
		"a lone import that only another fix puts in parentheses": {
			"import \"unicode/utf8\"\n\nvar a, b = utf8.UTFMax, 1\n",
			[]rewrite{constant, {`(?s)import( )()"unicode/utf8"().*(1)`, []string{" (\n\t", "\"math/bits\"\n\t", "\n)", "bits.UintSize"}}},
			"import (\n\t\"math/bits\"\n\t\"unicode/utf8\"\n)\n\nvar a, b = utf8.UTFMax, bits.UintSize\n"},
		"an import that is still used": {
			"import \"unicode/utf8\"\n\nvar a, b = utf8.UTFMax, utf8.RuneSelf\n", []rewrite{constant},
			"import \"unicode/utf8\"\n\nvar a, b = 4, utf8.RuneSelf\n"},
		"an import that the fix uses": {
			"import \"unicode/utf8\"\n\nvar a = utf8.UTFMax\n", []rewrite{{constant.pattern, []string{"utf8.RuneSelf"}}},
			"import \"unicode/utf8\"\n\nvar a = utf8.RuneSelf\n"},
		"an insertion inside a replacement": {
			"var a = 55\n", []rewrite{{`(55)`, []string{"7"}}, {`5()5`, []string{"_"}}}, "var a = 7\n"},
		"equal insertions in code": {
			"var a = -+8\n", []rewrite{{`(-)\+8()`, []string{"min(", ")"}}, {`(\+)8()`, []string{"max(", ")"}}}, "var a = min(+8)\n"},
		"different imports at one offset": {
			"import (\n)\n\nvar a, b, c = 1, 2, 3\n", []rewrite{
				{`(?s)\(\n().*(1)`, []string{"\t\"math/bits\"\n", "bits.UintSize"}},
				{`(?s)\(\n().*(2)`, []string{"\t\"unicode/utf8\"\n", "utf8.UTFMax"}},
				{`(?s)\(\n().*(3)`, []string{"\t\"math/bits\"\n", "bits.UintSize"}},
			}, "import (\n\t\"math/bits\"\n)\n\nvar a, b, c = bits.UintSize, 2, bits.UintSize\n"},
	} {
		t.Run(name, func(t *testing.T) {
			source := "package p\n\n" + c.before
			diagnostics := lint(t, source, c.rewrites)
			got, err := format.Source([]byte(applyFixes(source, diagnostics)))
			if want := "package p\n\n" + c.after; err != nil || string(got) != want {
				t.Errorf("got %v and:\n%s\nwant:\n%s", err, got, want)
			}
			// golangci-lint may filter out any of the findings.
			for subset := range 1 << len(diagnostics) {
				var kept []analysis.Diagnostic
				for i, d := range diagnostics {
					if subset>>i&1 == 1 {
						kept = append(kept, d)
					}
				}
				typeCheck(t, applyFixes(source, kept))
			}
		})
	}
}
