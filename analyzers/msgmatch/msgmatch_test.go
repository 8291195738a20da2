package msgmatch_test

import (
	"testing"

	"github.com/statuslint/statuslint/analyzers/msgmatch"
	"github.com/statuslint/statuslint/internal/linttest"
)

var fixtures = linttest.Case{Module: "current", Patterns: []string{"./msgmatch/..."}, Analyzer: msgmatch.Analyzer}

func TestFindings(t *testing.T) { linttest.Findings(t, fixtures) }

func TestFixes(t *testing.T) { linttest.Fixes(t, fixtures) }

func TestAdviceFollowsTheProgramsModels(t *testing.T) {
	linttest.Findings(t, linttest.Case{Module: "current", Patterns: []string{"./advice/..."}, Analyzer: msgmatch.Analyzer})
}

func TestOptions(t *testing.T) {
	linttest.Findings(t, linttest.Case{
		Module: "current", Patterns: []string{"./options/msgmatchwide"}, Analyzer: msgmatch.Analyzer,
		Options: map[string]bool{"all": true, "tests": true},
	})
}
