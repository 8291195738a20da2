package errflow_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/internal/linttest"
	"github.com/statuslint/statuslint/internal/load"
)

// A shape is a program that grows with n. It declares "func top(n int) error".
type shape struct {
	name                string
	head, repeated, end string
	// want is what is known of top's error when n is 200.
	want string
}

// In repeated, # stands for the number of the copy and @ for the next. In end, # stands for n.
var shapes = []shape{
	{
		"functions", "func top(n int) error { return f0(n) }\n",
		"func f#(n int) error { if err := f@(n); err != nil { return fmt.Errorf(\"f: %w\", err) }; return nil }\n",
		"func f#(int) error { return status.ErrNotFound }", "NOT_FOUND; maybe nil",
	},
	{
		"cycle", "func top(n int) error { return f0(n) }\n",
		"func f#(n int) error { if n == # { return status.Errorf(status.ErrAborted, \"#\") }; return f@(n) }\n",
		"func f#(n int) error { return f0(n) }", "ABORTED, unknown; not nil",
	},
	{
		"ifs", "func top(n int) (err error) { defer func() { _ = err }()\n",
		"e# := store.Reserve(#); if errors.Is(e#, status.ErrUnavailable) { return fmt.Errorf(\"%v\", e#) } else if n == # { err = e# }\n",
		"return err }", "INVALID_ARGUMENT, plain; maybe nil",
	},
	{
		"cases", "func top(n int) (err error) { for range 3 { switch n {\n",
		"case #: if err = store.Reserve(#); err == nil { return nil }\n",
		"} }; return err }", "INVALID_ARGUMENT, UNAVAILABLE; maybe nil",
	},
	{
		"else-ifs", "func top(n int) error { err := store.Reserve(n); if n < 0 { return nil }",
		" else if n == # && errors.Is(err, status.ErrUnavailable) {\nreturn err\n}",
		"; return nil }", "UNAVAILABLE; maybe nil",
	},
	{
		"drops", "func top(n int) error { var err error\n",
		"if err := store.Reserve(#); err != nil && n == # { return errors.New(\"#\") } else if err != nil { n++ }; if n == 0 { return err }\n",
		"return nil }", "plain, unknown; maybe nil",
	},
	{
		"closures", "func top(n int) (err error) {\n",
		"func() { if n == # { err = status.ErrAborted } }()\n",
		"return err }", "ABORTED, unknown; maybe nil",
	},
}

func (s shape) source(n int) string {
	var source strings.Builder
	source.WriteString(s.head)
	for i := range n {
		source.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i+1)).Replace(s.repeated))
	}
	return source.String() + strings.ReplaceAll(s.end, "#", fmt.Sprint(n))
}

// configFor puts the source in the place of a fixture.
func configFor(t testing.TB, source string, checks ...*analysis.Analyzer) load.Config {
	const head = `package errflow
import ("errors"; "fmt"; "example.com/current/support/store"; "github.com/firebase/genkit/go/core/status")
var _, _, _, _ = errors.Is, fmt.Errorf, store.Reserve, status.Of
func show(error) { show(top(0)) }
`
	dir := linttest.ModuleDir(t, "current")
	return load.Config{
		Dir: dir, Patterns: []string{"./errflow"}, Analyzers: checks,
		Overlay: map[string][]byte{filepath.Join(dir, "errflow", "origins.go"): []byte(head + source)},
	}
}

func expectTop(t *testing.T, source, want string) {
	t.Helper()
	config := configFor(t, source, shower)
	config.CacheDir = linttest.CacheDir()
	if found := linttest.Run(t, config).Findings(); len(found) != 1 || found[0].Message != want {
		t.Errorf("got %v, want %q", found, want)
	}
}

func TestLargePrograms(t *testing.T) {
	for _, s := range shapes {
		t.Run(s.name, func(t *testing.T) { expectTop(t, s.source(200), s.want) })
	}
}

func TestBoundsGiveUnknown(t *testing.T) {
	// Each pass over the loop moves the error one variable on.
	var body strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&body, "e%d = e%d\n", i, i+1)
	}
	relay := shape{head: "func top(n int) error {\n", repeated: "var e# error\n", end: "var e# error = status.ErrAborted\nfor range n {\n" + body.String() + "}; return e0 }"}
	expectTop(t, relay.source(2000), "unknown; maybe nil")
}

func TestDeepNestingIsNotExponential(t *testing.T) {
	deep := "func top(n int) (err error) {" + strings.Repeat("for range n { func() { ", 40) + "err = status.ErrAborted" + strings.Repeat(" }() }", 40) + "; return err }"
	expectTop(t, deep, "ABORTED; maybe nil")
}

func TestAPredicateMayCaptureAVariableOfALoop(t *testing.T) {
	expectTop(t, `func top(n int) error {
	for i := 0; i < n; i++ {
		last := i + 1
		isLast := func(n int) bool { return last == n }
		if isLast(n) {
			return status.ErrAborted
		}
	}
	return nil
}`, "ABORTED; maybe nil")
}

// BenchmarkGrowth runs all checks, with no cache. The size 1 shows the cost of loading the imports.
func BenchmarkGrowth(b *testing.B) {
	for _, s := range shapes {
		for _, n := range []int{1, 1000, 10000} {
			b.Run(fmt.Sprintf("%s/%d", s.name, n), func(b *testing.B) {
				config := configFor(b, s.source(n), analyzers.All()...)
				b.ReportAllocs()
				for b.Loop() {
					linttest.Run(b, config)
				}
			})
		}
	}
}
