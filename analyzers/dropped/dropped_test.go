package dropped_test

import (
	"testing"

	"github.com/statuslint/statuslint/analyzers/dropped"
	"github.com/statuslint/statuslint/internal/linttest"
)

func TestFindings(t *testing.T) {
	for _, module := range []string{"current", "legacy"} {
		t.Run(module, func(t *testing.T) {
			linttest.Findings(t, linttest.Case{Module: module, Patterns: []string{"./dropped/..."}, Analyzer: dropped.Analyzer})
		})
	}
}
