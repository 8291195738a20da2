package analyzers_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/analyzers/deprecated"
	"github.com/statuslint/statuslint/analyzers/sentinel"
	"github.com/statuslint/statuslint/analyzers/wrapverb"
	"github.com/statuslint/statuslint/internal/fix"
	"github.com/statuslint/statuslint/internal/linttest"
	"github.com/statuslint/statuslint/internal/load"
)

var seed = flag.Uint64("seed", 1, "seed of the functions that TestDifferential generates")

// programs lists the packages of each generated program.
var programs = map[string][]*generator{
	"plain":   {{}, {formats: true}, {sharesDetails: true}},
	"joining": {{joins: true}, {joins: true}},
}

const functionsPerCheck = 60

// TestDifferential runs generated functions on Genkit before and after the fixes
// of wrapverb, deprecated and sentinel. Safe fixes may only restore what was dropped.
// The unsafe ones must do more than that, which shows that the test can tell.
func TestDifferential(t *testing.T) {
	config := writePrograms(t)
	before := runPrograms(t, config.Dir)

	fixed := applyFixes(t, fix.Options{Load: config})
	for i, after := range runPrograms(t, config.Dir) {
		if isHarmed(before[i], after) {
			t.Errorf("a safe fix changed behaviour:\nbefore %+v\nafter  %+v", before[i], after)
		}
	}
	for _, check := range []string{"wrapverb", "deprecated"} {
		t.Logf("%s: %d safe fixes", check, fixed[check])
		if fixed[check] < functionsPerCheck/2 {
			t.Errorf("%s has only %d safe fixes", check, fixed[check])
		}
	}

	applyFixes(t, fix.Options{Load: config, Unsafe: true})
	harmed := map[string]bool{}
	for i, after := range runPrograms(t, config.Dir) {
		harmed[after.check()] = harmed[after.check()] || isHarmed(before[i], after)
	}
	for _, check := range []string{"wrapverb", "sentinel", "deprecated"} {
		if !harmed[check] {
			t.Errorf("no unsafe fix of %s changed behaviour", check)
		}
	}
}

// An outcome is what package trial prints of one call.
type outcome struct {
	Function, Text, Status, Message, Panic string
	Input, Branch                          int
	Classified, Public                     bool
	Matches                                []int
	Trace                                  []string
	Details                                map[string]any
}

func (o outcome) check() string { return strings.Split(o.Function, "_")[0] }

// isHarmed reports whether an outcome changed in more than what its check restores.
func isHarmed(before, after outcome) bool {
	if before.check() == "wrapverb" {
		after.Matches = slices.DeleteFunc(after.Matches, func(i int) bool { return !slices.Contains(before.Matches, i) })
		if !before.Classified {
			after.Classified, after.Status, after.Public, after.Message = false, before.Status, before.Public, before.Message
		}
	}
	return fmt.Sprint(before) != fmt.Sprint(after)
}

func writePrograms(t *testing.T) load.Config {
	t.Helper()
	config := linttest.Case{Module: "migration", Analyzer: wrapverb.Analyzer, Options: map[string]bool{"all": true}}.Copy(t)
	config.Analyzers = append(config.Analyzers, sentinel.Analyzer, deprecated.Analyzer)
	// trial.Run stands for a caller out of sight, which looks at everything.
	config.Overlay = load.Overlay{filepath.Join(config.Dir, "trial", "run.go"): []byte("package trial\n\nfunc Run(string, func(int) (int, error)) {}\n")}
	for program, packages := range programs {
		main := "package main\n\n"
		for i, g := range packages {
			pkg := fmt.Sprint(program, i)
			g.Rand = rand.New(rand.NewPCG(*seed, uint64(len(program)*10+i)))
			g.helpers.Reset()
			linttest.Write(t, filepath.Join(config.Dir, program, pkg, "functions.go"), g.file(pkg, functionsPerCheck))
			main += fmt.Sprintf("import _ \"example.com/migration/%s/%s\"\n", program, pkg)
		}
		linttest.Write(t, filepath.Join(config.Dir, program, "main.go"), main+"\nfunc main() {}\n")
		config.Patterns = append(config.Patterns, "./"+program+"/...")
	}
	return config
}

// applyFixes returns how many findings of each check are gone.
func applyFixes(t *testing.T, opts fix.Options) map[string]int {
	t.Helper()
	fixed := map[string]int{}
	for _, f := range linttest.Run(t, opts.Load).Findings() {
		fixed[f.Check]++
	}
	for _, f := range linttest.Apply(t, opts).Findings() {
		fixed[f.Check]--
	}
	return fixed
}

func runPrograms(t *testing.T, dir string) (outcomes []outcome) {
	t.Helper()
	for _, program := range slices.Sorted(maps.Keys(programs)) {
		for decoder := json.NewDecoder(strings.NewReader(linttest.Go(t, dir, "run", "./"+program))); decoder.More(); {
			var o outcome
			if err := decoder.Decode(&o); err != nil {
				t.Fatal(err)
			}
			outcomes = append(outcomes, o)
		}
	}
	return outcomes
}
