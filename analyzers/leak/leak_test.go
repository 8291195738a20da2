package leak_test

import (
	"testing"

	"github.com/statuslint/statuslint/analyzers/leak"
	"github.com/statuslint/statuslint/internal/linttest"
)

var fixtures = linttest.Case{Module: "current", Patterns: []string{"./leak/..."}, Analyzer: leak.Analyzer}

func TestFindings(t *testing.T) { linttest.Findings(t, fixtures) }

func TestFixes(t *testing.T) { linttest.Fixes(t, fixtures) }
