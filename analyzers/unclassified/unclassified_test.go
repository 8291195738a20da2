package unclassified_test

import (
	"testing"

	"github.com/statuslint/statuslint/analyzers/unclassified"
	"github.com/statuslint/statuslint/internal/linttest"
)

var fixtures = linttest.Case{Module: "current", Patterns: []string{"./unclassified/..."}, Analyzer: unclassified.Analyzer}

func TestFindings(t *testing.T) { linttest.Findings(t, fixtures) }

func TestFixes(t *testing.T) { linttest.Fixes(t, fixtures) }
