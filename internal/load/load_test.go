package load_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"go/ast"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/linttest"
	"github.com/statuslint/statuslint/internal/load"
)

func TestOnlyNamedPackagesAreReported(t *testing.T) {
	p := newProject(t, chain+"-- mid/more.go --\npackage mid\nfunc f() { Get().Boom() }\n")
	p.expect(p.run("./top"), chainFinding)
	p.expect(p.run(), "mid/more.go:2: Boom panic", chainFinding)
	p.expect(p.run("top/top.go"), chainFinding)
	p.Dir = p.path("top")
	p.expect(p.run(), chainFinding)
}

const tested = `
-- low/low_test.go --
package low

func Hook() { T{}.Boom() }
-- low/external_test.go --
package low_test

import ("m/low"; "m/mid")

var _ low.T = mid.Get()

func f() { low.Hook() }
`

func TestEachFileIsInOnePackage(t *testing.T) {
	p := newProject(t, chain+tested+"-- cmd/main.go --\npackage main\nfunc main() {}\n-- cmd/x_test.go --\npackage main_test\n")
	result := p.run()
	p.expect(result, "low/external_test.go:7: Hook Boom panic", "low/low_test.go:3: Boom panic", chainFinding)
	var got []string
	for _, pkg := range result.Packages {
		for _, file := range pkg.Files {
			got = append(got, pkg.Path+" "+filepath.Base(file.Path))
		}
		if want := (load.Module{Path: "m", Dir: p.root, Main: true}); *pkg.Module != want {
			t.Errorf("module of %s is %v", pkg.Path, pkg.Module)
		}
	}
	want := []string{"m/cmd main.go", "m/cmd_test x_test.go", "m/low low.go", "m/low low_test.go", "m/low_test external_test.go", "m/mid mid.go", "m/top top.go"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	p.Tests = false
	p.expect(p.run(), chainFinding)
}

func TestOverlayMayChangeImports(t *testing.T) {
	p := newProject(t, chain)
	content := []byte("package top\nimport (\"errors\"; \"m/low\")\nfunc Use() error { low.T{}.Boom(); return errors.New(\"\") }\n")
	p.Overlay = map[string][]byte{p.path("top/top.go"): content}
	result := p.run("./top")
	p.expect(result, "top/top.go:3: Boom panic")
	if result.Packages[0].Files[0].SHA256 != sha256.Sum256(content) {
		t.Error("the file's hash is not that of the overlay")
	}

	p.Overlay[p.path("top/top.go")] = []byte("package top\nimport \"m/low\"\nfunc f() { x := 1 }\n")
	p.Analyzers = nil
	p.expect(p.run("./top"), `error top/top.go:2:8: "m/low" imported and not used`, "error top/top.go:3:12: declared and not used: x", "incomplete m/top")
}

func TestOverlayLiesOnThatOfGOFLAGS(t *testing.T) {
	p := newProject(t, `
-- a/a.go --
package a
const Show = 1
-- b/b.go --
package b
const Show = 1
-- c/c.go --
package c
const Show = 1
-- a.txt --
package a
import "math"
const Show = math.MaxInt8
-- overlay.json --
{"Replace": {"a/a.go": "a.txt", "b/b.go": "a.txt"}}
`)
	p.CacheDir = t.TempDir()
	p.expect(p.run(), "a/a.go:2: Show is 1", "b/b.go:2: Show is 1", "c/c.go:2: Show is 1")
	t.Setenv("GOFLAGS", "-overlay=overlay.json")
	p.Overlay = load.Overlay{p.path("b/b.go"): []byte("package b\nconst Show = 2\n"), p.path("c/c.go"): nil, p.path("d/d.go"): []byte("package d\nconst Show = 3\n")}
	p.expect(p.run(), "a/a.go:3: Show is 127", "b/b.go:2: Show is 2", "d/d.go:2: Show is 3")
}

func TestBuildTags(t *testing.T) {
	p := newProject(t, "-- a.go --\n//go:build x && y\npackage m\nconst Show = 1\n-- b.go --\n//go:build !x\npackage m\nconst Show = 2\n")
	p.CacheDir = t.TempDir()
	p.expect(p.run(), "b.go:3: Show is 2")
	p.Tags = "x,y"
	p.expect(p.run(), "a.go:3: Show is 1")
}

func TestFileAsSavedOnWindows(t *testing.T) {
	p := newProject(t, chain)
	p.write("low/low.go", "\ufeffpackage low\r\n\r\ntype T struct{}\r\nfunc (T) Boom() { panic(1) }\r\n")
	p.expect(p.run(), chainFinding)
}

const twoModules = `
-- app/app.go --
package app
import "example.com/lib"
func f() { lib.Boom() }
const Show = lib.N
-- lib/go.mod --
module example.com/lib
go 1.26
-- lib/lib.go --
package lib
const N = 1
func Boom() { panic(1) }
func g() { Boom() }
`

func TestWorkspace(t *testing.T) {
	t.Setenv("GOFLAGS", "")
	p := newProject(t, twoModules+`
-- go.work --
go 1.26
use (
	./app
	./lib
	./tools
)
-- app/go.mod --
module example.com/app
go 1.26
-- tools/go.mod --
module example.com/tools
go 1.26
`)
	p.expect(p.run(), "app/app.go:3: Boom panic", "app/app.go:4: Show is 1", "lib/lib.go:4: Boom panic")
	p.expect(p.run("./lib/..."), "lib/lib.go:4: Boom panic")
	p.Dir = p.path("app")
	p.expect(p.run(), "app/app.go:3: Boom panic", "app/app.go:4: Show is 1")
	p.expect(p.run("../..."), "app/app.go:3: Boom panic", "app/app.go:4: Show is 1", "lib/lib.go:4: Boom panic")
}

func TestReplacedAndVendoredModule(t *testing.T) {
	p := newProject(t, twoModules+`
-- go.mod --
module m
go 1.26
require example.com/lib v1.0.0
replace example.com/lib => ./lib
`)
	p.CacheDir = t.TempDir()
	p.expect(p.run(), "app/app.go:3: Boom panic", "app/app.go:4: Show is 1")

	vendor := exec.Command("go", "mod", "vendor")
	vendor.Dir = p.root
	if output, err := vendor.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	p.expect(p.run(), "app/app.go:4: Show is 1")
	p.write("vendor/example.com/lib/lib.go", "package lib\nconst N = 2\nfunc Boom() {}\n")
	result := p.run("./app", "example.com/lib")
	p.expect(result, "app/app.go:4: Show is 2")
	if !result.Packages[0].Vendored || result.Packages[1].Vendored {
		t.Errorf("Vendored is wrong in %+v or %+v", result.Packages[0], result.Packages[1])
	}
}

func TestCgoNeedsNoCompiler(t *testing.T) {
	t.Setenv("CGO_ENABLED", "1")
	t.Setenv("CC", "no-such-compiler")
	p := newProject(t, `
-- c/c.go --
package c

// #include <stdlib.h>
// typedef struct { int n; } box;
// #define SIZE 4
import "C"
import "unsafe"

const Size = C.SIZE

type Int C.int
type Box struct { b *C.box; a [C.SIZE]byte; C.box }

func (b *Box) N() Int { return Int(b.b.n) }

func Boom(s string) (int, error) {
	text := C.CString(s)
	defer C.free(unsafe.Pointer(text))
	n, err := C.atoi(text)
	for i := range int(n) { _ = (*[1 << 10]C.char)(unsafe.Pointer(text))[:i:i] }
	switch x := (C.box{n: n}); x.n { case C.SIZE: panic(1) }
	return int(n), err
}

func f() { Boom("") }

func reset(b *C.box) { b.n = 0 }
-- use/use.go --
package use
import "m/c"
func f(b *c.Box) int { c.Boom(""); return int(b.N()) + c.Size }
`)
	p.CacheDir = t.TempDir()
	p.expect(p.run("./c"), "c/c.go:25: Boom panic")
	p.expect(p.run(), "c/c.go:25: Boom panic", "use/use.go:3: Boom panic")
	withChecks := p.Config
	withChecks.Analyzers = widestChecks(t)
	runWithoutErrors(t, withChecks)

	p.write("c/bad.go", "package c\nfunc g() { undefined() }\n")
	p.expect(p.run("./c"), "error c/bad.go:2:12: undefined: undefined", "incomplete m/c")
}

func TestBodiesAreReadOnlyWhereStatusesCanArise(t *testing.T) {
	var (
		seen  = make(chan string, 1000)
		probe = &analysis.Analyzer{Name: "probe", Doc: "probe", FactTypes: []analysis.Fact{new(panics)}}
	)
	probe.Run = func(pass *analysis.Pass) (any, error) {
		bodies := " signatures"
		for _, file := range pass.Files {
			for _, decl := range file.Decls {
				if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil {
					bodies = " bodies"
				}
			}
		}
		seen <- pass.Pkg.Path() + "@" + pass.Module.Version + bodies
		return nil, nil
	}
	result, err := load.Run(t.Context(), load.Config{
		Dir:       linttest.ModuleDir(t, "current"),
		Patterns:  []string{"github.com/firebase/genkit/go/core", "github.com/google/uuid"},
		Analyzers: []*analysis.Analyzer{probe},
	})
	if err != nil || len(result.Errors) > 0 || !result.ReachesGenkit {
		t.Fatalf("got %+v, %v", result, err)
	}
	close(seen)
	var got []string
	for line := range seen {
		got = append(got, line)
	}
	for _, want := range []string{
		"github.com/firebase/genkit/go/core/status@v1.13.1 bodies",
		"github.com/google/uuid@v1.6.0 bodies",
		"github.com/go-logr/logr@v1.4.3 signatures",
	} {
		if !slices.Contains(got, want) {
			t.Errorf("no %q in %q", want, got)
		}
	}
}

func TestResultsOfOneAnalyzer(t *testing.T) {
	p := newProject(t, chain)
	names := &analysis.Analyzer{
		Name: "names", Doc: "names", ResultType: reflect.TypeFor[[]string](),
		Run: func(pass *analysis.Pass) (any, error) {
			content, err := pass.ReadFile(pass.Fset.File(pass.Files[0].Pos()).Name())
			return []string{strings.Fields(string(content))[1] + " " + pass.Module.GoVersion}, err
		},
	}
	p.Analyzers = append(p.Analyzers, names)
	result := p.run()
	p.expect(result, chainFinding)
	if diff := cmp.Diff([]string{"low go1.26", "mid go1.26", "top go1.26"}, load.Results[string](result, names)); diff != "" {
		t.Error(diff)
	}
	if result.ReachesGenkit {
		t.Error("ReachesGenkit is set")
	}
}

func TestIgnoredFilesCanBeReadAndAreInTheKey(t *testing.T) {
	p := newProject(t, "-- a.go --\npackage m\n-- a_plan9.go --\npackage m // one\n-- a_test.go --\npackage m // test\n")
	ignored := &analysis.Analyzer{
		Name: "ignored", Doc: "ignored", ResultType: reflect.TypeFor[[]string](),
		Run: func(pass *analysis.Pass) (any, error) {
			var comments []string
			for _, name := range pass.IgnoredFiles {
				content, err := pass.ReadFile(name)
				if err != nil {
					return nil, err
				}
				comments = append(comments, strings.Fields(string(content))[3])
			}
			return comments, nil
		},
	}
	p.Analyzers, p.CacheDir = []*analysis.Analyzer{ignored}, t.TempDir()
	expect := func(want ...string) {
		t.Helper()
		if got := load.Results[string](p.run(), ignored); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	expect("one")
	p.write("a_plan9.go", "package m // two\n")
	expect("two")
	p.Tests = false
	expect("two", "test")
}

func TestProgressEndsComplete(t *testing.T) {
	p := newProject(t, chain+tested)
	var done, total int
	p.Progress = func(d, n int) {
		if d <= done || d > n {
			t.Errorf("%d of %d after %d", d, n, done)
		}
		done, total = d, n
	}
	if p.run(); done == 0 || done != total {
		t.Errorf("ended at %d of %d", done, total)
	}
}

func TestInterruptLeavesTheCacheRight(t *testing.T) {
	p := newProject(t, chain)
	p.CacheDir = t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	interrupted := p.Config
	interrupted.Progress = func(int, int) { cancel() }
	if _, err := load.Run(ctx, interrupted); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	p.expect(p.run(), chainFinding)
}
