package load_test

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/statuslint/statuslint/internal/load"
)

func TestOnlyWhatAnEditReachesIsRedone(t *testing.T) {
	p := newProject(t, chain)
	p.CacheDir = t.TempDir()
	p.expect(p.run(), chainFinding)
	p.expectAnalysed("m/low", "m/mid", "m/top")

	p.expect(p.run(), chainFinding)
	p.expectAnalysed()

	p.write("low/low.go", "package low\n\n// Moved.\n\ntype T struct{}\nfunc (T) Boom() { println(); panic(2) }\n")
	p.expect(p.run(), chainFinding)
	p.expectAnalysed("m/low")

	p.write("top/more.go", "package top\nimport \"m/low\"\nfunc f() { low.T{}.Boom() }\n")
	p.expect(p.run(), "top/more.go:3: Boom panic", chainFinding)
	p.expectAnalysed("m/top")

	p.write("low/low.go", "package low\ntype T struct{}\nfunc (T) Boom() {}\n")
	p.expect(p.run())
	p.expectAnalysed("m/low", "m/mid", "m/top")
}

func TestKeyCoversAllInputs(t *testing.T) {
	p := newProject(t, "-- a.go --\npackage m\nimport \"unsafe\"\nconst Show = unsafe.Sizeof(0)\nfunc f() { for range 3 {} }\n")
	p.CacheDir = t.TempDir()
	t.Setenv("GOOS", "linux")
	t.Setenv("GOARCH", "amd64")
	p.expect(p.run(), "a.go:3: Show is 8")
	t.Setenv("GOARCH", "386")
	p.expect(p.run(), "a.go:3: Show is 4")

	// An edit that keeps the size and the time.
	before, err := os.Stat(p.path("a.go"))
	if err != nil {
		t.Fatal(err)
	}
	p.write("a.go", "package m\nimport \"unsafe\"\nconst Show= -unsafe.Sizeof(0)\nfunc f() { for range 3 {} }\n")
	if err := os.Chtimes(p.path("a.go"), before.ModTime(), before.ModTime()); err != nil {
		t.Fatal(err)
	}
	p.expect(p.run(), "error a.go:3:13: …", "incomplete m")

	p.write("a.go", "package m\nconst Show = 1\nfunc f() { for range 3 {} }\n")
	p.expect(p.run(), "a.go:2: Show is 1")
	if err := p.Analyzers[0].Flags.Set("quiet", "true"); err != nil {
		t.Fatal(err)
	}
	p.expect(p.run())
	p.write("go.mod", "module m\ngo 1.21\n")
	p.expect(p.run(), "error a.go:3:22: cannot range over 3…", "incomplete m")
}

func TestProjectsCanShareACache(t *testing.T) {
	dir := t.TempDir()
	for range 2 {
		p := newProject(t, chain)
		p.CacheDir = dir
		p.expect(p.run(), chainFinding) // with this copy's path
	}
}

// randomPackage writes package i so that its types, constants and facts depend on earlier ones.
func randomPackage(r *rand.Rand, i int) string {
	var s strings.Builder
	fmt.Fprintf(&s, "package p%d\n%s", i, strings.Repeat("\n", r.IntN(3)))
	calls := []string{"", "", "panic(1)"}
	if i == 0 {
		fmt.Fprintf(&s, "const Show = %d\ntype Next = T\n", r.IntN(2))
	} else {
		fmt.Fprintf(&s, "import (a \"m/p%d\"; b \"m/p%d\")\n", i-1, r.IntN(i))
		fmt.Fprintf(&s, "const Show = b.Show + %d\ntype Next = a.%s\n", r.IntN(2), []string{"T", "Next"}[r.IntN(2)])
		calls = append(calls, "a.F()", "b.F()", "a.Get().V.M()", "b.Get().V.M()")
	}
	if r.IntN(12) == 0 {
		calls = []string{"undefined()", "(", "}; var _ Undefined; func _() {"}
	}
	fmt.Fprintf(&s, "type T struct{}\ntype Box[V any] struct{ V V }\nfunc Get() (b Box[Next]) { return }\n")
	fmt.Fprintf(&s, "func (T) M() { %s }\nfunc F() { %s }\n", calls[r.IntN(len(calls))], calls[r.IntN(len(calls))])
	return s.String()
}

func TestCachedRunsEqualUncachedOnesAfterRandomEdits(t *testing.T) {
	const packages = 6
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			r := rand.New(rand.NewPCG(seed, 1))
			p := newProject(t, "")
			for i := range packages {
				p.write(fmt.Sprintf("p%d/p.go", i), randomPackage(r, i))
			}
			cacheDir := t.TempDir()
			findings, saved := 0, 0
			for round := 0; round < 40 && !t.Failed(); round++ {
				switch i := r.IntN(packages); r.IntN(8) {
				case 0:
					p.write(fmt.Sprintf("p%d/p_test.go", i), fmt.Sprintf("package p%d\nfunc Hook() { F() }\n", i))
				case 1:
					p.write(fmt.Sprintf("p%d/x_test.go", i),
						fmt.Sprintf("package p%d_test\nimport p \"m/p%d\"\nfunc f() { p.Get().V.M() }\n", i, r.IntN(packages)))
				case 2:
					_ = os.Remove(p.path(fmt.Sprintf("p%d/p_test.go", i))) // if there is one
				case 3:
					forEachFile(t, cacheDir, func(path string, _ []byte) error {
						if r.IntN(3) > 0 {
							return nil
						}
						return os.Remove(path)
					})
				default:
					p.write(fmt.Sprintf("p%d/p.go", i), randomPackage(r, i))
				}
				pattern := []string{"./...", "./...", fmt.Sprint("./p", r.IntN(packages))}[r.IntN(3)]
				p.Tests = r.IntN(4) > 0

				p.CacheDir = ""
				uncached := p.run(pattern)
				findings, saved = findings+len(uncached.Findings()), saved+len(p.analysed)
				p.CacheDir = cacheDir
				p.expect(p.run(pattern), p.describe(uncached)...)
				saved -= len(p.analysed)
			}
			if findings < 100 || saved < 20 {
				t.Errorf("%d findings and %d hits are too few to prove anything", findings, saved)
			}
		})
	}
}

func forEachFile(t *testing.T, dir string, do func(path string, content []byte) error) {
	t.Helper()
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return do(path, content)
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestDamagedCacheIsRebuilt(t *testing.T) {
	p := newProject(t, chain)
	p.CacheDir = t.TempDir()
	p.run()
	forEachFile(t, p.CacheDir, func(path string, content []byte) error {
		return os.WriteFile(path, append([]byte("damage"), content...), 0o666)
	})
	p.expect(p.run(), chainFinding)
	p.expectAnalysed("m/low", "m/mid", "m/top")
	p.expect(p.run(), chainFinding)
	p.expectAnalysed()
}

func TestUnwritableCacheCostsOnlyTime(t *testing.T) {
	p := newProject(t, chain)
	p.CacheDir = p.path("go.mod/cache") // unlike permissions, this stops root too
	for range 2 {
		p.expect(p.run(), chainFinding)
		p.expectAnalysed("m/low", "m/mid", "m/top")
	}
}

func TestRunsAtOnceShareACache(t *testing.T) {
	p := newProject(t, chain+tested)
	want := p.describe(p.run())
	p.CacheDir = t.TempDir()
	var wg sync.WaitGroup
	for range 6 {
		wg.Go(func() {
			if result, err := load.Run(t.Context(), p.Config); err != nil {
				t.Error(err)
			} else {
				p.expect(result, want...)
			}
		})
	}
	wg.Wait()
	p.expect(p.run(), want...)
	p.expectAnalysed()
}

func TestDefaultCacheDir(t *testing.T) {
	t.Setenv("STATUSLINT_CACHE", "elsewhere")
	if got := load.DefaultCacheDir(); got != "elsewhere" {
		t.Errorf("got %q", got)
	}
}

func TestAnswersLastUntilAnyInputChanges(t *testing.T) {
	p := newProject(t, chain)
	p.CacheDir = t.TempDir()
	asked := 0
	ask := func(ctx context.Context, question string, patterns ...string) int {
		result := p.run(patterns...)
		return load.Derive(ctx, result, question, func() int { asked++; return len(result.Program().Units) + asked })
	}
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	if ask(interrupted, "q") == ask(t.Context(), "q") {
		t.Error("the answer of an interrupted run is kept")
	}
	for _, step := range []struct {
		name, file, content, question string
		patterns                      []string
	}{
		{name: "another question", question: "r"},
		{name: "other patterns", patterns: []string{"./top"}},
		{name: "an edit", file: "low/more.go", content: "package low\n"},
		{name: "a file of another build", file: "tool/tool.go", content: "//go:build ignore\n\npackage main\n"},
	} {
		if step.file != "" {
			p.write(step.file, step.content)
		}
		question := cmp.Or(step.question, "q")
		before := asked
		first := ask(t.Context(), question, step.patterns...)
		if ask(t.Context(), question, step.patterns...) != first || asked != before+1 {
			t.Errorf("%s: worked out %d times, want once", step.name, asked-before)
		}
	}
	p.write("top/broken.go", "package top\nvar _ = undefined\n")
	if first := ask(t.Context(), "q"); ask(t.Context(), "q") == first {
		t.Error("the answer about code with errors is kept")
	}
}

func TestImportersAreRedoneWhenADeclarationChanges(t *testing.T) {
	const low = "package low\ntype T struct{ hidden }\ntype hidden struct{ A int `json:\"a\"` }\nfunc (hidden) m(int) {}\nfunc (T) Boom() { panic(1) }\nconst C = 1\nvar v int\n"
	for edit, isSeen := range map[[2]string]bool{
		{"A int", "A uint"}: true, {`"a"`, `"-"`}: true, {"m(int)", "m(uint)"}: true, {"C = 1", "C = 2"}: true, {"v int", "V int"}: true,
		{"v int", "w string"}: false,
	} {
		p := newProject(t, chain)
		p.CacheDir = t.TempDir()
		p.write("low/low.go", low)
		p.run()
		p.write("low/low.go", strings.Replace(low, edit[0], edit[1], 1))
		if p.expect(p.run(), chainFinding); slices.Contains(p.analysed, "m/top") != isSeen {
			t.Errorf("%q analyses %q", edit, p.analysed)
		}
	}
}
