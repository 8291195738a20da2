package vettool_test

import (
	"go/ast"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"
	"golang.org/x/tools/txtar"

	"github.com/statuslint/statuslint/internal/vettool"
)

// TestMain makes the test binary a vettool with two small checks.
func TestMain(m *testing.M) {
	if vettool.Called(os.Args[1:]) {
		calls.Flags.Bool("loud", false, "shout")
		vettool.Main([]*analysis.Analyzer{calls, faulty})
	}
	m.Run()
}

type isBad struct{ Name string }

func (*isBad) AFact() {}

// calls reports the calls of the user's functions named Bad, which it knows of
// through a fact, and renames them to Good.
var calls = &analysis.Analyzer{
	Name: "calls", Doc: "calls", FactTypes: []analysis.Fact{new(isBad)},
	Run: func(pass *analysis.Pass) (any, error) {
		for name, obj := range pass.TypesInfo.Defs {
			if _, ok := obj.(*types.Func); ok && name.Name == "Bad" && pass.Module != nil && pass.Module.Version == "" {
				pass.ExportObjectFact(obj, &isBad{"bad"})
			}
		}
		for _, file := range pass.Files {
			for n := range ast.Preorder(file) {
				var fact isBad
				call, ok := n.(*ast.CallExpr)
				if !ok || typeutil.Callee(pass.TypesInfo, call) == nil || !pass.ImportObjectFact(typeutil.Callee(pass.TypesInfo, call), &fact) {
					continue
				}
				if pass.Analyzer.Flags.Lookup("loud").Value.String() == "true" {
					fact.Name = strings.ToUpper(fact.Name)
				}
				edit := analysis.TextEdit{Pos: call.Lparen - 3, End: call.Lparen, NewText: []byte("Good")}
				pass.Report(analysis.Diagnostic{
					Pos: call.Pos(), Message: fact.Name,
					SuggestedFixes: []analysis.SuggestedFix{{Message: "rename", TextEdits: []analysis.TextEdit{edit}}},
				})
			}
		}
		return nil, nil
	},
}

var faulty = &analysis.Analyzer{Name: "faulty", Doc: "faulty", Run: func(pass *analysis.Pass) (any, error) {
	if pass.Pkg.Scope().Lookup("Crash") != nil {
		panic("crash")
	}
	return nil, nil
}}

// chain has a method that top calls without importing its package.
const chain = `
-- go.mod --
module example.com/m

go 1.26
-- low/low.go --
package low

type T struct{}

func (T) Bad()  {}
func (T) Good() {}
-- mid/mid.go --
package mid

import "example.com/m/low"

func Get() low.T { return low.T{} }
func Use()       { Get().Bad() }
-- top/top.go --
package top

import "example.com/m/mid"

func Use() { mid.Get().Bad() }
`

const (
	inMid = "mid/mid.go:6:20: bad (calls)"
	inTop = "top/top.go:5:14: bad (calls)"
)

type module struct {
	*testing.T
	dir string
}

// newModule's folder is new, and with it all keys of the go command's cache.
func newModule(t *testing.T, archive string) module {
	t.Parallel()
	m := module{t, t.TempDir()}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		path := filepath.Join(m.dir, file.Name)
		m.must(os.MkdirAll(filepath.Dir(path), 0o777))
		m.must(os.WriteFile(path, file.Data, 0o666))
	}
	return m
}

func (m module) must(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

// run runs go vet or go fix with the test binary as its tool.
func (m module) run(args string) (output string, failed bool) {
	m.Helper()
	tool, err := os.Executable()
	m.must(err)
	words := strings.Fields(args)
	cmd := exec.Command("go", slices.Insert(words, 1, "-"+words[0]+"tool="+tool)...)
	cmd.Dir = m.dir
	cmd.Env = append(cmd.Environ(), "GOFLAGS=")
	out, err := cmd.CombinedOutput()
	return filepath.ToSlash(string(out)), err != nil
}

func (m module) expect(args string, want ...string) {
	m.Helper()
	output, failed := m.run(args)
	got := strings.FieldsFunc(output, func(r rune) bool { return r == '\n' })
	slices.Sort(got)
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" || failed != (len(want) > 0) {
		m.Errorf("go %s: failed: %t; (-want +got):\n%s", args, failed, diff)
	}
}

func TestImportedPackageIsNotCachedAsClean(t *testing.T) {
	m := newModule(t, chain)
	m.expect("vet ./top", inMid, inTop)
	m.expect("vet ./mid", inMid)
	m.expect("vet ./...", inMid, inTop)
}

func TestPackageWithTestsIsReportedOnce(t *testing.T) {
	m := newModule(t, chain+`
-- mid/mid_test.go --
package mid
-- low/low_test.go --
package low
-- low/external_test.go --
package low_test

import _ "example.com/m/top"
`)
	m.expect("vet ./top", inTop)
	m.expect("vet ./...", inMid, inTop)

	m.must(os.Remove(filepath.Join(m.dir, "mid/mid_test.go")))
	m.expect("vet ./mid", inMid)
}

func TestTestsThatMayBeLeftOutCauseNoFalseClean(t *testing.T) {
	for name, content := range map[string]string{
		"tagged_test.go":  "//go:build slow\n\npackage mid\n",
		"x_plan9_test.go": "package mid\n",
		"_old_test.go":    "package mid\n",
		"x_test.go":       "package mid_test\n",
	} {
		t.Run(name, func(t *testing.T) {
			m := newModule(t, chain+"-- mid/"+name+" --\n"+content)
			m.expect("vet -tags=slow ./top", inMid, inTop)
			m.expect("vet ./mid", inMid)
		})
	}
}

func TestWorkspaceModuleThatLosesItsTests(t *testing.T) {
	m := newModule(t, chain+`
-- go.work --
go 1.26

use (
	.
	./mid
)
-- mid/go.mod --
module example.com/m/mid

go 1.26
-- mid/mid_test.go --
package mid
`)
	m.expect("vet ./top", inTop)
	m.must(os.Remove(filepath.Join(m.dir, "mid/mid_test.go")))
	m.expect("vet ./mid", inMid)
}

func TestModuleReplacedByAFolderIsReadButNotReported(t *testing.T) {
	m := newModule(t, `
-- go.mod --
module example.com/app

go 1.26

require example.com/lib v1.0.0

replace example.com/lib => ./lib
-- app/app.go --
package app

import "example.com/lib"

func f() { lib.Bad() }
-- lib/go.mod --
module example.com/lib

go 1.26
-- lib/lib.go --
package lib

func Bad()  { Bad() }
func Good() {}
`)
	m.expect("vet ./...", "app/app.go:5:12: bad (calls)")
	m.expect("fix ./...")
	m.expect("vet ./...")
}

func TestFlags(t *testing.T) {
	m := newModule(t, chain)
	m.expect("vet -calls.loud ./mid", "mid/mid.go:6:20: BAD (calls)")
	m.expect("vet -calls=false ./...")
	m.expect("vet -faulty ./...")
	m.expect("vet -calls -faulty=false ./mid", inMid)
	output, failed := m.run("vet -json ./mid")
	if failed || !strings.Contains(output, `"calls": [`) || !strings.Contains(output, `"new": "Good"`) {
		t.Errorf("failed: %t; output:\n%s", failed, output)
	}
}

func TestFixesStayInTheNamedPackages(t *testing.T) {
	for _, command := range []string{"fix", "vet -fix"} {
		t.Run(command, func(t *testing.T) {
			m := newModule(t, chain)
			if diff, _ := m.run(command + " -diff ./top"); !strings.Contains(diff, "top.go") || strings.Contains(diff, "mid.go") {
				t.Errorf("the diff is:\n%s", diff)
			}
			m.expect(command + " ./top")
			m.expect("vet ./...", inMid)
			m.expect(command + " ./...")
			m.expect("vet ./...")
		})
	}
}

func TestInternalErrorIsNeverCached(t *testing.T) {
	m := newModule(t, chain+"-- top/crash.go --\npackage top\n\nvar Crash int\n")
	for range 2 {
		output, failed := m.run("vet ./...")
		for _, want := range []string{"internal error in the faulty analysis of package example.com/m/top: crash", inMid} {
			if !failed || !strings.Contains(output, want) {
				t.Errorf("failed: %t; no %q in:\n%s", failed, want, output)
			}
		}
	}
}

func TestCalledIgnoresTheCommandsArguments(t *testing.T) {
	baseline := filepath.Join(t.TempDir(), "baseline.cfg")
	if err := os.WriteFile(baseline, []byte(`{"version": 1}`), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{nil, {"./..."}, {"-fix"}, {"-baseline", baseline}, {"-write-baseline", "new.cfg"}} {
		if vettool.Called(args) {
			t.Errorf("Called(%q)", args)
		}
	}
}
