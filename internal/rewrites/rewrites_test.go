// Package rewrites_test spells every fixture in other ways that mean the same, and requires the same findings.
package rewrites_test

import (
	"fmt"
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

var modules = []string{"current", "example", "layered", "legacy", "retries", "rpc", "rpclegacy", "web"}

var rewrites = map[string]rewrite{
	"mirror": mirror, "invert": invert, "nest": nest, "split": split, "switch": toSwitch, "flag": flag, "predicate": predicate,
	"temporary": temporary, "helper": helper, "forward": forward, "closure": namedClosure,
	"break": breakOut, "count": count, "goto": jump, "rename": rename, "reorder": reorder,
}

func TestFindingsStay(t *testing.T) {
	applied := map[string]int{}
	for _, module := range modules {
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
					compare(t, before, findings(t, config, written))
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

// findings lists the messages of each check on each line of the original files.
func findings(t *testing.T, config load.Config, written map[string]*writer) map[string][]string {
	t.Helper()
	found := map[string][]string{}
	for _, f := range linttest.Run(t, config).Findings() {
		line := f.Span.Line
		if w := written[f.Span.File]; w != nil {
			line = w.originalLine(f.Span.Line, f.Span.Column)
		}
		key := fmt.Sprintf("%s:%d: %s (latent: %t)", f.Span.File, line, f.Check, f.Latent)
		found[key] = append(found[key], f.Message)
	}
	return found
}

func compare(t *testing.T, before, after map[string][]string) {
	t.Helper()
	keys := slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after)))
	for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
		if len(before[key]) != len(after[key]) {
			t.Errorf("%s: %q became %q", key, before[key], after[key])
		}
	}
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
