package reclassify_test

import (
	"testing"

	"github.com/statuslint/statuslint/analyzers/reclassify"
	"github.com/statuslint/statuslint/internal/linttest"
)

var fixtures = linttest.Case{Module: "current", Patterns: []string{"./reclassify/..."}, Analyzer: reclassify.Analyzer}

func TestFindings(t *testing.T) { linttest.Findings(t, fixtures) }

func TestFixes(t *testing.T) { linttest.Fixes(t, fixtures) }
