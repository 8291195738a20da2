package fatal_test

import (
	"testing"

	"github.com/statuslint/statuslint/analyzers/fatal"
	"github.com/statuslint/statuslint/internal/linttest"
)

func TestFindings(t *testing.T) {
	linttest.Findings(t, linttest.Case{Module: "current", Patterns: []string{"./fatal/..."}, Analyzer: fatal.Analyzer})
}
