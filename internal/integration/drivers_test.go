package integration

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/internal/linttest"
)

// Each driver's findings come as sorted lines of the form file:line:column: check: message.

func (s shell) commandFindings(args ...string) []string {
	s.Helper()
	out := s.try(append([]string{statuslint(s.T), "-format=json"}, args...)...)
	var report struct {
		Findings []struct {
			Check, File, Message string
			Line, Column         int
		}
	}
	if err := json.Unmarshal([]byte(out.stdout), &report); err != nil || out.exitCode > 1 {
		s.Fatalf("statuslint exited with %d: %v\n%s", out.exitCode, err, out.stderr)
	}
	var lines []string
	for _, f := range report.Findings {
		lines = append(lines, fmt.Sprintf("%s:%d:%d: %s: %s", filepath.ToSlash(f.File), f.Line, f.Column, f.Check, f.Message))
	}
	return sorted(lines)
}

func (s shell) vetFindings(args ...string) []string {
	s.Helper()
	out := s.run(0, append([]string{"go", "vet", "-vettool=" + statuslint(s.T), "-json"}, args...)...)
	var lines []string
	for decoder := json.NewDecoder(strings.NewReader(out.stdout)); decoder.More(); {
		var byPackage map[string]map[string][]struct{ Posn, Message string }
		must(s.T, decoder.Decode(&byPackage))
		for _, byCheck := range byPackage {
			for check, diagnostics := range byCheck {
				for _, d := range diagnostics {
					lines = append(lines, fmt.Sprintf("%s: %s: %s", s.relative(d.Posn), check, strings.TrimSuffix(d.Message, " ("+check+")")))
				}
			}
		}
	}
	return sorted(lines)
}

func (s shell) relative(path string) string {
	return filepath.ToSlash(strings.TrimPrefix(path, s.dir+string(filepath.Separator)))
}

func sorted(lines []string) []string {
	slices.Sort(lines)
	return lines
}

// places leaves the message out of findings: go vet and golangci-lint word a cost as a condition where they see no receiver.
func places(findings []string) (all []string) {
	for _, f := range findings {
		all = append(all, strings.Join(strings.SplitN(f, ": ", 3)[:2], ": "))
	}
	return sorted(all)
}

// sharedPlaces returns the places of the command's findings that the other drivers must have too.
// Only the command can tell that nothing implements an interface, as is so for one fixture.
func (s shell) sharedPlaces(args ...string) []string {
	findings := s.commandFindings(append([]string{"-latent"}, args...)...)
	isUnwired := func(f string) bool {
		return strings.Contains(f, "from port.Suggest") && !slices.Contains(args, "-wrapverb.all")
	}
	return places(slices.DeleteFunc(findings, isUnwired))
}

// fixtureModules runs a test on a fresh copy of each module in testdata. It always has the
// same folder, so that the caches of all tools serve for the packages that no fix has changed.
func fixtureModules(t *testing.T, test func(shell)) {
	linttest.Slow(t)
	for _, module := range []string{"current", "legacy", "example", "layered"} {
		t.Run(module, func(t *testing.T) {
			dir := filepath.Join(shared, module)
			must(t, os.RemoveAll(dir))
			test(in(t, snapshot(t, filepath.Join(checkout, "testdata", module)).writeTo(t, dir)))
		})
	}
}

// onceInHelpers drops the repeats of a place in the fixtures' shared helpers. Packages that do not import each other each report it.
func onceInHelpers(places []string) []string {
	return slices.CompactFunc(slices.Clone(places), func(a, b string) bool { return a == b && strings.HasPrefix(a, "support/helper/") })
}

var widest = []string{"-wrapverb.all", "-wrapverb.tests", "-msgmatch.all", "-msgmatch.tests", "-outcome.finishreason", "-leak.all"}

func TestVetFindsWhatTheCommandFinds(t *testing.T) {
	fixtureModules(t, func(s shell) {
		for _, flags := range [][]string{nil, widest} {
			args := append(slices.Clone(flags), "./...")
			want := s.sharedPlaces(args...)
			if len(want) == 0 {
				s.Fatal("the fixtures have no findings")
			}
			equal(s.T, fmt.Sprint("findings with ", args), onceInHelpers(places(s.vetFindings(args...))), onceInHelpers(want))
		}
	})
}

var vetFixers = map[string][]string{"go vet": {"vet", "-fix", "-vettool"}, "go fix": {"fix", "-fixtool"}}

func (s shell) vetFix(fixer string, args ...string) {
	s.Helper()
	s.run(0, slices.Concat([]string{"go"}, vetFixers[fixer], []string{statuslint(s.T)}, args)...)
}

// wantCompilingFix expects fix to leave code and tests that compile, and fewer findings if any had a safe fix.
func (s shell) wantCompilingFix(fix func()) {
	s.Helper()
	before := s.commandFindings("-latent")
	// The command sees more receivers than go vet, so it has more safe fixes.
	fixable := strings.Contains(s.run(0, "go", "vet", "-vettool="+statuslint(s.T), "-json", "./...").stdout, "suggested_fixes")
	fix()
	s.run(0, "go", "list", "-export", "-test", "./...") // compiles, but links nothing
	if after := s.commandFindings("-latent"); fixable && len(after) >= len(before) {
		s.Errorf("%d findings before the fixes, and %d after", len(before), len(after))
	}
}

func TestFixesOfEveryDriverCompile(t *testing.T) {
	for fixer := range vetFixers {
		t.Run(fixer, func(t *testing.T) {
			fixtureModules(t, func(s shell) { s.wantCompilingFix(func() { s.vetFix(fixer, "./...") }) })
		})
	}
	t.Run("go vet -unsafe", func(t *testing.T) {
		fixtureModules(t, func(s shell) { s.wantCompilingFix(func() { s.vetFix("go vet", "-unsafe", "./...") }) })
	})
	for _, flag := range []string{"-unsafe=false", "-unsafe"} {
		t.Run("command "+flag, func(t *testing.T) {
			fixtureModules(t, func(s shell) { s.wantCompilingFix(func() { s.commandFindings("-fix", "-latent", flag) }) })
		})
	}
}

// chain is a module in which top imports mid, and both have a finding.
func chain(t *testing.T) string {
	return moduleWith(t, files{
		"mid/mid.go":     flattening("mid", ""),
		"top/top.go":     flattening("top", ""),
		"top/imports.go": "package top\n\nimport _ \"example.com/current/mid\"\n",
	})
}

// go vet's cache does not tell a run for facts from one for findings.
func TestVetCacheHidesNoFinding(t *testing.T) {
	s := in(t, chain(t))
	vet := []string{"go", "vet", "-vettool=" + statuslint(t)}
	for _, step := range []struct {
		pattern string
		want    []string
	}{{"./top", []string{"top.go"}}, {"./mid", []string{"mid.go"}}, {"./...", []string{"mid.go", "top.go"}}, {"./mid", []string{"mid.go"}}} {
		out := s.run(1, append(vet, step.pattern)...)
		for _, file := range step.want {
			contains(t, "go vet "+step.pattern, out.stderr, file+":11:")
		}
	}
}

func TestVetFixesNamedPackagesOnly(t *testing.T) {
	for fixer := range vetFixers {
		t.Run(fixer, func(t *testing.T) {
			s := in(t, chain(t))
			want := snapshot(t, s.dir)
			for _, pkg := range []string{"top", "mid"} {
				s.vetFix(fixer, "./"+pkg)
				want[pkg+"/"+pkg+".go"] = strings.Replace(flattening(pkg, ""), "%v", "%w", 1)
				equal(t, "files after fixing "+pkg, snapshot(t, s.dir), want)
			}
		})
	}
}
