package sentinel_test

import (
	"testing"

	"github.com/statuslint/statuslint/analyzers/sentinel"
	"github.com/statuslint/statuslint/internal/linttest"
)

var fixtures = linttest.Case{Module: "current", Patterns: []string{"./sentinel/..."}, Analyzer: sentinel.Analyzer}

func TestFindings(t *testing.T) { linttest.Findings(t, fixtures) }

func TestFixes(t *testing.T) { linttest.Fixes(t, fixtures) }
