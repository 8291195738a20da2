package outcome_test

import (
	"testing"

	"github.com/statuslint/statuslint/analyzers/outcome"
	"github.com/statuslint/statuslint/internal/linttest"
)

var fixtures = linttest.Case{Module: "current", Patterns: []string{"./outcome/..."}, Analyzer: outcome.Analyzer}

func TestFindings(t *testing.T) { linttest.Findings(t, fixtures) }

func TestOptions(t *testing.T) {
	linttest.Findings(t, linttest.Case{
		Module: "current", Patterns: []string{"./options/finishreason"}, Analyzer: outcome.Analyzer,
		Options: map[string]bool{"finishreason": true},
	})
}
