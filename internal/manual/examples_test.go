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
		return filepath.Join(module, "manual", a.Name, heading, "doc.go")
	}
	for _, a := range checks {
		for _, heading := range []string{"Example", "Instead"} {
			cfg.Overlay[fileOf(a, heading)] = program(t, a, heading)
			cfg.Patterns = append(cfg.Patterns, filepath.Dir(fileOf(a, heading)))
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
		if !slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Check == a.Name && f.Span.File == fileOf(a, "Example") }) {
			t.Errorf("%s does not report its example", a.Name)
		}
		for _, f := range findings {
			if f.Span.File == fileOf(a, "Instead") {
				t.Errorf("the remedy of %s has a finding: %s (%s)", a.Name, f.Message, f.Check)
			}
		}
	}
}

// program makes a Go file of the code under a heading.
func program(t *testing.T, a *analysis.Analyzer, heading string) []byte {
	t.Helper()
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
	const clause = "package example\n"
	file, err := parser.ParseFile(token.NewFileSet(), "doc.go", clause+code.String(), parser.SkipObjectResolution)
	if err != nil || len(file.Decls) == 0 {
		t.Fatalf("%s, %s: no Go declarations: %v", a.Name, heading, err)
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
	return []byte(clause + strings.Join(slices.Compact(specs), "") + "\n" + code.String())
}
