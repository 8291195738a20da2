package analyzers_test

import (
	"os/exec"
	"testing"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/trackers/failures"
	"github.com/statuslint/statuslint/internal/linttest"
)

// TestEntryPoints runs all checks on agents, tools, actions, routes and hooks, and then those on the real Genkit.
func TestEntryPoints(t *testing.T) {
	for _, name := range []string{"served", "routes", "all", "hooks"} {
		linttest.Expect(t, run(t, "current", "./entrypoints/"+name))
	}
	goTest(t, "current", "./entrypoints/...")
}

// TestDefinitionsHaveMarks requires a use for each kind of function that Genkit runs, with the marks of that function.
func TestDefinitionsHaveMarks(t *testing.T) {
	list := func(pass *check.Pass) {
		for _, use := range errflow.Uses[domain.Define](pass.Flow) {
			if domain.HasMark(use.Marks, failures.IgnoresEnd) {
				pass.Report(check.Finding{Range: use.Node, Message: string(use.Detail.(domain.Define).Action)})
			}
		}
	}
	analyzer := check.New(check.Check{Name: "definitions", DocFile: "// Package definitions lists actions.\npackage definitions", Rules: []check.Rule{list}})
	linttest.Findings(t, linttest.Case{Module: "current", Patterns: []string{"./entrypoints/kinds"}, Analyzer: analyzer})
}

func goTest(t *testing.T, module, pattern string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", "test", "-vet=off", pattern)
	command.Dir = linttest.ModuleDir(t, module)
	if output, err := command.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
