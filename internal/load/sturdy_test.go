package load_test

import (
	"flag"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/linttest"
	"github.com/statuslint/statuslint/internal/load"
)

// widestChecks returns every check with every option on.
func widestChecks(t testing.TB) []*analysis.Analyzer {
	var checks []*analysis.Analyzer
	for _, a := range analyzers.All() {
		a = check.Clone(a)
		a.Flags.VisitAll(func(f *flag.Flag) {
			if err := f.Value.Set("true"); err != nil {
				t.Fatal(err)
			}
		})
		checks = append(checks, a)
	}
	return checks
}

func runWithoutErrors(t testing.TB, cfg load.Config) *load.Result {
	t.Helper()
	result, err := load.Run(t.Context(), cfg)
	if err != nil {
		t.Fatal(err)
	}
	for _, err := range result.Errors {
		t.Error(err)
	}
	return result
}

func TestStandardLibraryGivesTheSameOutputTwice(t *testing.T) {
	linttest.Slow(t)
	cfg := load.Config{Dir: t.TempDir(), Patterns: []string{"std"}, Analyzers: widestChecks(t)}
	first, second := runWithoutErrors(t, cfg), runWithoutErrors(t, cfg)
	if len(first.Packages) < 300 {
		t.Errorf("only %d packages", len(first.Packages))
	}
	if diff := cmp.Diff(first.Findings(), second.Findings()); diff != "" {
		t.Error(diff)
	}
}

// The fixtures are analysed once on types and facts from source, and once on
// those of their dependencies from the cache.
func TestRealChecksFindTheSameOnCachedDependencies(t *testing.T) {
	cfg := load.Config{Dir: linttest.ModuleDir(t, "current"), Tests: true, Analyzers: widestChecks(t)}
	want := runWithoutErrors(t, cfg).Findings()
	if len(want) == 0 {
		t.Fatal("no findings")
	}
	cfg.CacheDir = t.TempDir()
	for _, patterns := range [][]string{{"./deps"}, {"./..."}, {"./..."}} {
		cfg.Patterns = patterns
		got := runWithoutErrors(t, cfg).Findings()
		if diff := cmp.Diff(want, got); patterns[0] == "./..." && diff != "" {
			t.Error(diff)
		}
	}
}
