package load_test

import (
	"fmt"
	"go/ast"
	"go/types"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"
	"golang.org/x/tools/txtar"

	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/load"
)

// A project is a folder of Go files, with a small analysis that shows what the
// loader gave it: it reports calls that can reach panic, and the values of
// constants named Show.
type project struct {
	testing.TB
	load.Config
	root string

	mu       sync.Mutex
	analysed []string
}

type panics struct{ Via string }

func (*panics) AFact() {}

// newProject writes a txtar archive, as module m unless it has a go.mod or go.work.
func newProject(t testing.TB, archive string) *project {
	p := &project{TB: t, root: filepath.Join(t.TempDir(), "prój ect")}
	if !strings.Contains(archive, "-- go.") {
		p.write("go.mod", "module m\n\ngo 1.26\n")
	}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		p.write(file.Name, string(file.Data))
	}
	facts := &analysis.Analyzer{
		Name: "facts", Doc: "facts", Run: p.findPanics,
		FactTypes: []analysis.Fact{new(panics)}, ResultType: reflect.TypeFor[[]finding.Finding](),
	}
	check := &analysis.Analyzer{
		Name: "check", Doc: "check", Requires: []*analysis.Analyzer{facts}, ResultType: facts.ResultType,
		Run: func(pass *analysis.Pass) (any, error) {
			if pass.Analyzer.Flags.Lookup("quiet").Value.String() == "true" {
				return []finding.Finding(nil), nil
			}
			return pass.ResultOf[facts], nil
		},
	}
	check.Flags.Bool("quiet", false, "")
	p.Config = load.Config{Dir: p.root, Tests: true, Analyzers: []*analysis.Analyzer{check}}
	return p
}

func (p *project) findPanics(pass *analysis.Pass) (any, error) {
	p.mu.Lock()
	p.analysed = append(p.analysed, pass.Pkg.Path())
	p.mu.Unlock()

	var findings []finding.Finding
	report := func(node ast.Node, message string) {
		at := pass.Fset.Position(node.Pos())
		findings = append(findings, finding.Finding{Span: finding.Span{File: at.Filename, Line: at.Line, Column: at.Column}, Message: message})
	}
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			ast.Inspect(decl, func(n ast.Node) bool {
				switch n := n.(type) {
				case *ast.Ident:
					if c, ok := pass.TypesInfo.Defs[n].(*types.Const); ok && n.Name == "Show" {
						report(n, "Show is "+c.Val().String())
					}
				case *ast.CallExpr:
					var fact panics
					callee := typeutil.Callee(pass.TypesInfo, n)
					if callee == types.Universe.Lookup("panic") {
						fact.Via = "panic"
					} else if callee != nil && pass.ImportObjectFact(callee, &fact) {
						fact.Via = callee.Name() + " " + fact.Via
						report(n, fact.Via)
					}
					if fn, ok := decl.(*ast.FuncDecl); ok && fact.Via != "" {
						fact.Via = fact.Via[max(0, len(fact.Via)-60):]
						pass.ExportObjectFact(pass.TypesInfo.Defs[fn.Name], &fact)
					}
				}
				return true
			})
		}
	}
	return findings, nil
}

func (p *project) path(name string) string { return filepath.Join(p.root, filepath.FromSlash(name)) }

func (p *project) write(name, content string) {
	p.Helper()
	if err := os.MkdirAll(filepath.Dir(p.path(name)), 0o777); err != nil {
		p.Fatal(err)
	}
	if err := os.WriteFile(p.path(name), []byte(content), 0o666); err != nil {
		p.Fatal(err)
	}
}

func (p *project) run(patterns ...string) *load.Result {
	p.Helper()
	p.analysed, p.Patterns = nil, patterns
	result, err := load.Run(p.Context(), p.Config)
	if err != nil {
		p.Fatal(err)
	}
	slices.Sort(p.analysed)
	return result
}

// describe lists the findings, the errors and the packages that were left incomplete.
func (p *project) describe(r *load.Result) []string {
	var lines []string
	for _, f := range r.Findings() {
		lines = append(lines, fmt.Sprintf("%s:%d: %s", f.Span.File, f.Span.Line, f.Message))
	}
	for _, err := range r.Errors {
		lines = append(lines, "error "+err.Error())
	}
	for _, pkg := range r.Packages {
		if pkg.Incomplete {
			lines = append(lines, "incomplete "+pkg.Path)
		}
	}
	for i, line := range lines {
		lines[i] = filepath.ToSlash(strings.ReplaceAll(line, p.root+string(filepath.Separator), ""))
	}
	return lines
}

// expect compares with describe. A wanted line that ends in "…" is a prefix.
func (p *project) expect(r *load.Result, want ...string) {
	p.Helper()
	got := p.describe(r)
	for i, line := range want {
		if prefix, ok := strings.CutSuffix(line, "…"); ok && i < len(got) && strings.HasPrefix(got[i], prefix) {
			got[i] = line
		}
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		p.Errorf("(-want +got):\n%s", diff)
	}
}

func (p *project) expectAnalysed(want ...string) {
	p.Helper()
	if !slices.Equal(p.analysed, want) {
		p.Errorf("analysed %q, want %q", p.analysed, want)
	}
}

// chain has a fact that reaches top through a method of a package that top does not import.
const chain = `
-- low/low.go --
package low

type T struct{}

func (T) Boom() { panic(1) }
-- mid/mid.go --
package mid

import "m/low"

func Get() low.T { return low.T{} }
-- top/top.go --
package top

import "m/mid"

func Use() { mid.Get().Boom() }
`

const chainFinding = "top/top.go:5: Boom panic"
