package wrapverb_test

import (
	"testing"

	"github.com/statuslint/statuslint/analyzers/wrapverb"
	"github.com/statuslint/statuslint/internal/linttest"
)

var fixtures = linttest.Case{Module: "current", Patterns: []string{"./wrapverb/..."}, Analyzer: wrapverb.Analyzer}

func TestFindings(t *testing.T) { linttest.Findings(t, fixtures) }

func TestFixes(t *testing.T) { linttest.Fixes(t, fixtures) }

func TestOptions(t *testing.T) {
	linttest.Findings(t, linttest.Case{
		Module: "current", Patterns: []string{"./options/wrapverball"}, Analyzer: wrapverb.Analyzer,
		Options: map[string]bool{"all": true},
	})
}

func TestInTests(t *testing.T) {
	linttest.Findings(t, linttest.Case{
		Module: "current", Patterns: []string{"./options/wrapverbtests"}, Analyzer: wrapverb.Analyzer,
		Options: map[string]bool{"tests": true},
	})
}
