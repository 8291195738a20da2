package retry_test

import (
	"go/token"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/analyzers/retry"
	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/linttest"
)

var libraries = linttest.Case{Module: "retries", Patterns: []string{"./libraries", "./requests"}, Analyzer: retry.Analyzer}

func TestLibraries(t *testing.T) { linttest.Findings(t, libraries) }

// TestMessagesTellTheTruth runs the fixtures against a real Genkit model and a server. A function
// must have a finding that claims a harm if that harm is seen, and only then.
func TestMessagesTellTheTruth(t *testing.T) {
	findings := linttest.Run(t, libraries.Config(t)).Findings()
	for _, f := range findings {
		findings = append(findings, f.Calls...)
	}
	command := exec.CommandContext(t.Context(), "go", append([]string{"test", "-v"}, libraries.Patterns...)...)
	command.Dir = linttest.ModuleDir(t, libraries.Module)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	observed := map[string]bool{}
	for _, m := range regexp.MustCompile(`observed (\w+): (.*): (true|false)`).FindAllStringSubmatch(string(output), -1) {
		function, harm := m[1], m[2]
		isClaimed := slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Scope == function && strings.Contains(f.Message, harm) })
		observed[function] = true
		if strconv.FormatBool(isClaimed) != m[3] {
			t.Errorf("%s: %q is claimed: %t, and seen: %s", function, harm, isClaimed, m[3])
		}
	}
	for _, f := range findings {
		if token.IsExported(f.Scope) && !observed[f.Scope] {
			t.Errorf("%s is not run", f.Scope)
		}
	}
	if len(observed) == 0 {
		t.Errorf("nothing was observed:\n%s", output)
	}
}
