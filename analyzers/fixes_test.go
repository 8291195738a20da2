package analyzers_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/fix"
	"github.com/statuslint/statuslint/internal/linttest"
	"github.com/statuslint/statuslint/internal/load"
)

// All unsafe fixes of all fixtures must compile together, come to an end, and leave no more findings than had none.
func TestUnsafeFixesEndTheirFindings(t *testing.T) {
	type place struct{ file, scope, check string }
	for _, module := range []string{"current", "legacy", "layered", "example", "web", "bots", "retries", "rpc", "rpclegacy"} {
		t.Run(module, func(t *testing.T) {
			config := load.Config{Dir: linttest.ModuleDir(t, module), Patterns: []string{"./..."}, Tests: true, Analyzers: analyzers.All(), CacheDir: linttest.CacheDir()}
			isMended := func(f finding.Finding) bool { return f.Check != "deprecated" && f.Check != "ignore" && !f.Latent }
			outcome, err := fix.Plan(t.Context(), fix.Options{Load: config, Unsafe: true, Keep: func(all []finding.Finding) []finding.Finding {
				return slices.DeleteFunc(all, func(f finding.Finding) bool { return !isMended(f) })
			}})
			if err != nil {
				t.Fatal(err)
			}
			for _, d := range outcome.Dropped {
				t.Errorf("%s:%d: dropped %q: %s", d.Finding.Span.File, d.Finding.Span.Line, d.Finding.Fix.Message, d.Reason)
			}
			left := map[place][]string{}
			for _, f := range outcome.Result.Findings() {
				if at := (place{f.Span.File, f.Scope, f.Check}); isMended(f) {
					left[at] = append(left[at], f.Message)
				}
			}
			for _, f := range linttest.Run(t, config).Findings() {
				if at := (place{f.Span.File, f.Scope, f.Check}); f.Fix == nil && len(left[at]) > 0 {
					left[at] = left[at][1:]
				}
			}
			for at, messages := range maps.All(left) {
				for _, message := range messages {
					t.Errorf("%s, %s: %s: %s", at.file, at.scope, at.check, message)
				}
			}
			if outcome.Applied == 0 {
				t.Error("nothing was fixed")
			}
		})
	}
}

func TestAFixThatWouldDoHarmIsWithheld(t *testing.T) {
	config := load.Config{Dir: linttest.ModuleDir(t, "current"), Patterns: []string{"./withheld"}, Analyzers: analyzers.All(), CacheDir: linttest.CacheDir()}
	hasFix := map[string]bool{}
	for _, f := range linttest.Run(t, config).Findings() {
		hasFix[f.Scope] = hasFix[f.Scope] || f.Fix != nil
	}
	want := map[string]bool{}
	for withheld, twin := range map[string]string{
		"Endless": "EndlessOrError", "NumberedKey": "FreshKey", "Untitled": "Titled", "compared": "uncompared",
		"TellsAtLast": "TellsAndReturns", "BreaksASwitch": "TellsAndReturns", "CountsDown": "TellsAndReturns",
		"closes": "leavesOpen", "cancels": "leavesOpen", "commits": "rollsBack", "Splits": "Trims", "Overlaps": "Matches",
	} {
		want[withheld], want[twin] = false, true
	}
	if !maps.Equal(hasFix, want) {
		t.Errorf("functions with a fix: got %v, want %v", hasFix, want)
	}
}
