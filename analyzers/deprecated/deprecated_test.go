package deprecated_test

import (
	"testing"

	"github.com/statuslint/statuslint/analyzers/deprecated"
	"github.com/statuslint/statuslint/internal/linttest"
)

func TestFixtures(t *testing.T) {
	for name, c := range map[string]linttest.Case{
		"constructor": {Module: "current", Patterns: []string{"./deprecated/newerror", "./deprecated/details/..."}},
		"public":      {Module: "migration", Patterns: []string{"./public"}},
		"userfacing":  {Module: "current", Patterns: []string{"./deprecated/userfacing"}},
		"names":       {Module: "current", Patterns: []string{"./deprecated/names", "./deprecated/fields/...", "./deprecated/lookalike/..."}},
		"imports":     {Module: "current", Patterns: []string{"./deprecated/imports", "./deprecated/taken", "./deprecated/otherbuild"}},
		"files":       {Module: "current", Patterns: []string{"./deprecated/files"}},
		"aliases off": {Module: "current", Patterns: []string{"./deprecated/aliases"}, Options: map[string]bool{"aliases": false}},
		"removed":     {Module: "legacy", Patterns: []string{"./deprecated/..."}},
	} {
		t.Run(name, func(t *testing.T) {
			c.Analyzer = deprecated.Analyzer
			linttest.Findings(t, c)
			linttest.Fixes(t, c)
		})
	}
}

func TestQuietWhereGenkitDeclaresTheAPI(t *testing.T) {
	linttest.Findings(t, linttest.Case{
		Module: "current", Patterns: []string{"github.com/firebase/genkit/go/core/status"}, Analyzer: deprecated.Analyzer,
	})
}
