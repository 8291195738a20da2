package manual_test

import (
	"fmt"
	"go/ast"
	"go/doc/comment"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/genkit"
	"github.com/statuslint/statuslint/internal/linttest"
	"github.com/statuslint/statuslint/internal/load"
	"github.com/statuslint/statuslint/internal/manual"
)

const root = "github.com/firebase/genkit/go/"

// imports are the packages that an example may use without importing them.
var imports = map[string]string{
	"context": "context", "errors": "errors", "fmt": "fmt", "http": "net/http", "json": "encoding/json",
	"log": "log", "os": "os", "strings": "strings", "time": "time",
	"openai": "github.com/openai/openai-go", "uuid": "github.com/google/uuid",
	"ai": root + "ai", "core": root + "core", "exp": root + "ai/exp", "genkit": root + "genkit",
	"middleware": root + "plugins/middleware", "status": root + "core/status",
}

func TestExamplesAreReportedAndTheirRemediesAreClean(t *testing.T) {
	for _, module := range []string{"current", "legacy"} {
		t.Run(module, func(t *testing.T) { testExamples(t, linttest.ModuleDir(t, module)) })
	}
}

// testExamples lints the examples that explain shows in a module.
func testExamples(t *testing.T, module string) {
	installed, err := genkit.ReadInstalled(strings.TrimSpace(linttest.Go(t, module, "list", "-f", "{{.Module.Dir}}", root+"ai")))
	if err != nil {
		t.Fatal(err)
	}
	var checks []*analysis.Analyzer
	for _, a := range analyzers.All() {
		if a.Name != "deprecated" || installed.HasStatus() {
			checks = append(checks, manual.For(a, installed))
		}
	}
	cfg := load.Config{Dir: module, Analyzers: analyzers.All(), Overlay: map[string][]byte{}, CacheDir: linttest.CacheDir()}
	fileOf := func(a *analysis.Analyzer, heading string) string {
		return filepath.Join(module, "manual", a.Name, strings.ReplaceAll(heading, " ", ""), "doc.go")
	}
	for _, a := range checks {
		if lacking := installed.Lacks(a.Doc); len(lacking) > 0 {
			t.Errorf("the page of %s names %s, which this Genkit lacks", a.Name, lacking)
		}
		for _, heading := range []string{"Example", "Instead", "Stays quiet when"} {
			if code := codeUnder(a, heading); code != "" || heading != "Stays quiet when" {
				cfg.Overlay[fileOf(a, heading)] = program(t, a.Name+", "+heading, code)
				cfg.Patterns = append(cfg.Patterns, filepath.Dir(fileOf(a, heading)))
			}
		}
	}
	result, err := load.Run(t.Context(), cfg)
	if err != nil {
		t.Fatal(err)
	}
	for _, err := range result.Errors {
		t.Error(err)
	}

	findings := result.Findings()
	for _, a := range checks {
		example := fileOf(a, "Example")
		lines := strings.Split(string(cfg.Overlay[example]), "\n")
		if !slices.ContainsFunc(findings, func(f finding.Finding) bool {
			return f.Check == a.Name && f.Span.File == example && strings.HasSuffix(lines[f.Span.Line-1], "// reported")
		}) {
			t.Errorf("%s does not report the marked line of its example", a.Name)
		}
		for _, f := range findings {
			if f.Span.File == fileOf(a, "Instead") || f.Span.File == fileOf(a, "Stays quiet when") {
				t.Errorf("%s has a finding: %s (%s)", f.Span.File, f.Message, f.Check)
			}
		}
	}
}

// codeUnder returns the code blocks under a heading.
func codeUnder(a *analysis.Analyzer, heading string) string {
	var code strings.Builder
	inSection := false
	for _, block := range new(comment.Parser).Parse(a.Doc).Content {
		switch block := block.(type) {
		case *comment.Heading:
			inSection = block.Text[0] == comment.Plain(heading)
		case *comment.Code:
			if inSection {
				code.WriteString(block.Text + "\n")
			}
		}
	}
	return code.String()
}

// program makes a Go file of some declarations.
func program(t *testing.T, name, code string) []byte {
	t.Helper()
	const clause = "package example\n"
	file, err := parser.ParseFile(token.NewFileSet(), "doc.go", clause+code, parser.SkipObjectResolution)
	if err != nil || len(file.Decls) == 0 {
		t.Fatalf("%s: no Go declarations: %v", name, err)
	}
	var specs []string
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if name, ok := selector.X.(*ast.Ident); ok && imports[name.Name] != "" {
				specs = append(specs, fmt.Sprintf("import %q\n", imports[name.Name]))
			}
		}
	}
	slices.Sort(specs)
	return []byte(clause + strings.Join(slices.Compact(specs), "") + "\n" + code)
}
