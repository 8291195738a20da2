package ignore_test

import (
	"testing"

	"github.com/statuslint/statuslint/analyzers/ignore"
	"github.com/statuslint/statuslint/analyzers/wrapverb"
	"github.com/statuslint/statuslint/internal/linttest"
)

var fixtures = linttest.Case{Module: "current", Patterns: []string{"./ignore/..."}, Analyzer: ignore.Analyzer}

func TestFindings(t *testing.T) { linttest.Findings(t, fixtures) }

func TestWhatADirectiveCovers(t *testing.T) {
	linttest.Findings(t, linttest.Case{Module: "current", Patterns: []string{"./directives"}, Analyzer: wrapverb.Analyzer})
}
