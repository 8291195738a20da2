package load_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/statuslint/statuslint/internal/load"
)

// newSession returns a project in a session, with files so old that their times can be trusted.
func newSession(t *testing.T, archive string) *project {
	p := newProject(t, archive)
	p.Session, p.Overlay, p.CacheDir = load.NewSession(), load.Overlay{}, t.TempDir()
	err := filepath.WalkDir(p.root, func(path string, _ fs.DirEntry, err error) error {
		return errors.Join(err, os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour)))
	})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *project) overlay(name, content string) { p.Overlay[p.path(name)] = []byte(content) }

// expectAsAlone compares a run in the session with one that has neither session nor cache.
func (p *project) expectAsAlone() {
	p.Helper()
	alone := p.Config
	alone.Session, alone.CacheDir = nil, ""
	want, err := load.Run(p.Context(), alone)
	if err != nil {
		p.Fatal(err)
	}
	p.expect(p.run(), p.describe(want)...)
}

const calmLow = "package low\n\ntype T struct{}\n\nfunc (T) Boom() {}\n"

func TestSessionRedoesOnlyWhatAnEditReaches(t *testing.T) {
	p := newSession(t, chain)
	p.expect(p.run(), chainFinding)
	entries := func() []string {
		paths, _ := filepath.Glob(filepath.Join(p.CacheDir, "*", "*.entry"))
		return paths
	}
	stored := len(entries())

	t.Setenv("PATH", "") // from here on there is no go command
	p.expect(p.run(), chainFinding)
	p.expectAnalysed()
	p.overlay("low/low.go", calmLow)
	p.expect(p.run())
	p.expectAnalysed("m/low", "m/mid", "m/top")
	p.overlay("low/low.go", "// A comment.\n"+calmLow)
	p.expect(p.run())
	p.expectAnalysed("m/low")
	delete(p.Overlay, p.path("low/low.go"))
	p.expect(p.run(), chainFinding)

	if got := len(entries()); got != stored || stored == 0 {
		t.Errorf("the cache had %d entries before the edits, and has %d", stored, got)
	}
}

func TestSessionSeesEveryKindOfChange(t *testing.T) {
	p := newSession(t, chain+`
-- go.mod --
module m

go 1.26

require other v0.0.0

replace other => ./other
-- other/go.mod --
module other
-- other/other.go --
package other

func F() {}
-- use/use.go --
package use

import "other"

func G() { other.F() }
`)
	const show = "package top\n\nconst Show = 1\n"
	changes := []func(){
		func() { p.write("low/low.go", calmLow) },
		func() { p.overlay("low/low.go", "package low\n\ntype T struct{}\n\nfunc (T) Boom() { panic(2) }\n") },
		func() { p.overlay("low/low.go", "package low\n\ntype T struct{\n") },
		func() { p.overlay("low/low.go", calmLow+"\nvar _ int = \"\"\n") },
		func() { p.overlay("low/low.go", "package low\n\nimport _ \"m/top\"\n\ntype T struct{}\n") },
		func() { clear(p.Overlay) },
		func() { p.write("top/new.go", show) },
		func() { p.write("top/new.go", "package top\n\nconst Show = 2\n") },
		func() { p.write("top/new.go", "//go:build never\n\n"+show) },
		func() { _ = os.Remove(p.path("top/new.go")) },
		func() { p.write("deep/er/new.go", show) },
		func() { p.write("deep/go.mod", "module deep\n") },
		func() { _ = os.RemoveAll(p.path("deep")) },
		func() { p.overlay("unsaved/new.go", show) },
		func() { p.write("mid/mid_test.go", "package mid\n\nfunc use() { Get().Boom() }\n") },
		func() { p.write("mid/mid_test.go", "package mid\n\nfunc use() { missing() }\n") },
		func() { p.write("other/other.go", "package other\n\nfunc F() { panic(1) }\n") },
		func() { p.write("other/other.go", "package other\n\nfunc F() { for range 1 { panic(1) } }\n") },
		func() { p.write("other/go.mod", "module other\n\ngo 1.26\n") },
		func() { p.write("go.mod", "module m\n\ngo 1.26\n") },
		func() { p.write("go.mod", "module m\n\ngo 1.26\n\nrequire other v0.0.0\n\nreplace other => ./other\n") },
		func() { p.Tags = "never" },
		func() { _ = p.Analyzers[0].Flags.Set("quiet", "true") },
		func() { _ = p.Analyzers[0].Flags.Set("quiet", "false") },
	}
	p.expectAsAlone()
	random := rand.New(rand.NewPCG(1, 2))
	for step := range 3 * len(changes) {
		i := step
		if step >= len(changes) {
			i = random.IntN(len(changes))
		}
		changes[i]()
		if p.expectAsAlone(); t.Failed() {
			t.Fatalf("at step %d, after change %d", step, i)
		}
	}
}

func TestSessionOutlivesAnInterruptedRun(t *testing.T) {
	p := newSession(t, chain)
	for finished := range 2 {
		p.overlay("low/low.go", fmt.Sprintf("package low\n\ntype T [%d]int\n\nfunc (T) Boom() { panic(1) }\n", finished))
		p.overlay("mid/mid.go", fmt.Sprintf("package mid\n\nimport \"m/low\"\n\nfunc Get() (t%d low.T) { return }\n", finished))
		ctx, cancel := context.WithCancel(t.Context())
		interrupted := p.Config
		interrupted.Progress = func(done, _ int) {
			if done > finished {
				cancel()
			}
		}
		if _, err := load.Run(ctx, interrupted); !errors.Is(err, context.Canceled) {
			t.Errorf("the interrupted run gave %v", err)
		}
		cancel()
		p.expect(p.run(), chainFinding)
	}
}
