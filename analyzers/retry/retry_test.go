package retry_test

import (
	"testing"

	"github.com/statuslint/statuslint/analyzers/retry"
	"github.com/statuslint/statuslint/internal/linttest"
)

var fixtures = linttest.Case{Module: "current", Patterns: []string{"./retry/..."}, Analyzer: retry.Analyzer}

func TestFindings(t *testing.T) { linttest.Findings(t, fixtures) }
