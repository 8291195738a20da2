// Package rewrites_test spells every fixture in other ways that mean the same, and requires the same findings.
package rewrites_test

import (
	"go/ast"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/packages"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/internal/linttest"
	"github.com/statuslint/statuslint/internal/load"
)

func modules() []string {
	if linttest.IsSlow() {
		return []string{"bots", "current", "example", "layered", "legacy", "retries", "rpc", "rpclegacy", "web"}
	}
	return []string{"current", "example", "layered"}
}

var rewrites = map[string]rewrite{
	"mirror": mirror, "invert": invert, "nest": nest, "split": split, "switch": toSwitch, "flag": flag, "predicate": predicate,
	"temporary": temporary, "helper": helper, "forward": forward, "closure": namedClosure,
	"break": breakOut, "count": count, "goto": jump, "rename": rename,
}

func TestFindingsStay(t *testing.T) {
	applied := map[string]int{}
	for _, module := range modules() {
		t.Run(module, func(t *testing.T) {
			config := load.Config{Dir: linttest.ModuleDir(t, module), Analyzers: checks(), CacheDir: linttest.CacheDir()}
			before, pkgs := findings(t, config, nil), parse(t, config.Dir)
			for _, name := range slices.Sorted(maps.Keys(rewrites)) {
				t.Run(name, func(t *testing.T) {
					config.Overlay = load.Overlay{}
					written := map[string]*writer{}
					for _, pkg := range pkgs {
						for _, file := range pkg.Syntax {
							w := rewritten(t, pkg, file, rewrites[name])
							config.Overlay[w.path], written[w.path] = w.out, w
							applied[name] += w.applied
						}
					}
					t.Cleanup(func() { keep(t, config.Overlay) })
					compare(t, before, findings(t, config, written), name)
				})
			}
		})
	}
	for name, count := range applied {
		t.Logf("%s: %d places", name, count)
	}
}

// checks leaves out the two that are about syntax.
func checks() []*analysis.Analyzer {
	return slices.DeleteFunc(analyzers.All(), func(a *analysis.Analyzer) bool { return a.Name == "deprecated" || a.Name == "ignore" })
}

func parse(t *testing.T, dir string) []*packages.Package {
	t.Helper()
	pkgs, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadSyntax}, "./...")
	if err != nil {
		t.Fatal(err)
	}
	for _, pkg := range pkgs {
		// A directive is tied to a line, and nothing is reported in generated code.
		pkg.Syntax = slices.DeleteFunc(pkg.Syntax, func(file *ast.File) bool {
			return ast.IsGenerated(file) || slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
				return slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return strings.Contains(c.Text, "statuslint:") })
			})
		})
	}
	return pkgs
}

// A place is a line of an original file, on which a check has findings.
type place struct {
	file, check string
	line        int
	isLatent    bool
}

// findings lists the messages at each place.
func findings(t *testing.T, config load.Config, written map[string]*writer) map[place][]string {
	t.Helper()
	found := map[place][]string{}
	for _, f := range linttest.Run(t, config).Findings() {
		at := place{f.Span.File, f.Check, f.Span.Line, f.Latent}
		if w := written[at.file]; w != nil {
			at.line = w.originalLine(f.Span.Line, f.Span.Column)
		}
		found[at] = append(found[at], f.Message)
	}
	return found
}

// compare requires as many findings at each place. A new helper may take over those of its caller, where the mistake is now its own.
func compare(t *testing.T, before, after map[place][]string, rewrite string) {
	t.Helper()
	changed := map[place]bool{}
	for _, at := range slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after)) {
		if len(before[at]) != len(after[at]) {
			changed[at] = true
		}
	}
	isMove := func(from, to place) bool {
		return rewrite == "helper" && len(after[from]) == 0 && len(before[to]) == 0 && to.line < from.line &&
			to == place{from.file, from.check, to.line, from.isLatent} && isOneDeclaration(t, to.file, to.line, from.line)
	}
	for at := range changed {
		if !slices.ContainsFunc(slices.Collect(maps.Keys(changed)), func(other place) bool { return isMove(at, other) || isMove(other, at) }) {
			t.Errorf("%s:%d: %s (latent: %t): %q became %q", at.file, at.line, at.check, at.isLatent, before[at], after[at])
		}
	}
}

func isOneDeclaration(t *testing.T, path string, first, last int) bool {
	t.Helper()
	return !slices.Contains(strings.Split(string(read(t, path)), "\n")[first:last], "}")
}

// keep saves the rewritten files of a failed test, for go test -artifacts.
func keep(t *testing.T, files load.Overlay) {
	for path, content := range files {
		if _, name, _ := strings.Cut(filepath.ToSlash(path), "/testdata/"); t.Failed() {
			linttest.Write(t, filepath.Join(t.ArtifactDir(), name), string(content))
		}
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}
