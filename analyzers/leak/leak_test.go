package leak_test

import (
	"testing"

	"github.com/statuslint/statuslint/analyzers/leak"
	"github.com/statuslint/statuslint/internal/linttest"
)

var fixtures = linttest.Case{Module: "current", Patterns: []string{"./leak/..."}, Analyzer: leak.Analyzer}

func TestFindings(t *testing.T) { linttest.Findings(t, fixtures) }

func TestFixes(t *testing.T) { linttest.Fixes(t, fixtures) }

func TestSinksByEvidence(t *testing.T) {
	linttest.Findings(t, linttest.Case{Module: "bots", Patterns: []string{"./..."}, Analyzer: leak.Analyzer})
}

func TestOptions(t *testing.T) {
	linttest.Findings(t, linttest.Case{Module: "current", Patterns: []string{"./options/leakall"}, Analyzer: leak.Analyzer, Options: map[string]bool{"all": true}})
}
