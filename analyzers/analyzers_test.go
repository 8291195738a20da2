package analyzers_test

import (
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/analyzers/reclassify"
	"github.com/statuslint/statuslint/internal/linttest"
	"github.com/statuslint/statuslint/internal/load"
)

func TestValid(t *testing.T) {
	if err := analysis.Validate(analyzers.All()); err != nil {
		t.Fatal(err)
	}
}

// TestBeforeStatus runs all checks together on a Genkit with no core/status.
func TestBeforeStatus(t *testing.T) {
	result := run(t, "legacy", "./checks")
	linttest.Expect(t, result)
	for _, f := range result.Findings() {
		if regexp.MustCompile(`\bstatus\.[A-Z]`).MatchString(f.Message) {
			t.Errorf("advice names a package that this Genkit lacks: %s", f.Message)
		}
	}
}

// TestMessageStyle holds every message to "what happens: what it costs; what to do".
func TestMessageStyle(t *testing.T) {
	style := regexp.MustCompile(`^\S.*: .+; .*[^.]$`)
	seen := map[string]bool{}
	for _, f := range run(t, "current", "./...").Findings() {
		seen[f.Check] = true
		isNotice := f.Check == "deprecated" || strings.HasPrefix(f.Message, "//statuslint:ignore")
		if !isNotice && !style.MatchString(f.Message) || strings.Contains(f.Message, "%!") {
			t.Errorf("%s:%d: %s", f.Span.File, f.Span.Line, f.Message)
		}
	}
	for _, a := range analyzers.All() {
		if !seen[a.Name] {
			t.Errorf("no fixture has a finding of %s", a.Name)
		}
	}
}

// TestDirectiveKnowsEveryCheck keeps the list in package ignore complete.
func TestDirectiveKnowsEveryCheck(t *testing.T) {
	var known string
	for _, f := range run(t, "current", "./ignore").Findings() {
		if _, list, ok := strings.Cut(f.Message, "use one of "); ok {
			known = list
		}
	}
	for _, a := range analyzers.All() {
		if a.Name != "ignore" && !strings.Contains(known, a.Name) {
			t.Errorf("a directive cannot name %s", a.Name)
		}
	}
}

func run(t *testing.T, module, pattern string) *load.Result {
	t.Helper()
	return linttest.Run(t, load.Config{
		Dir: linttest.ModuleDir(t, module), Patterns: []string{pattern}, Tests: true, Analyzers: analyzers.All(), CacheDir: linttest.CacheDir(),
	})
}

// TestLayeredService runs all checks on a program whose ports are wired in main.
func TestLayeredService(t *testing.T) { linttest.Expect(t, run(t, "layered", "./...")) }

// TestUnderAnalysistest runs the checks as anyone would run an analyzer of their own.
func TestUnderAnalysistest(t *testing.T) {
	run(t, "current", "./reclassify") // downloads the modules, which analysistest does not
	analysistest.Run(t, linttest.ModuleDir(t, "current"), reclassify.Analyzer, "./reclassify")
}

// TestWiring has a twin for each way in which the program can put a status behind a symbol.
func TestWiring(t *testing.T) { linttest.Expect(t, run(t, "current", "./wiring/...")) }

func TestBodiesDecideBeforeNames(t *testing.T) { linttest.Expect(t, run(t, "current", "./names")) }
