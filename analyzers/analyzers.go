// Package analyzers lists statuslint's checks.
package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/analyzers/deprecated"
	"github.com/statuslint/statuslint/analyzers/ignore"
)

// All returns every check, in the order that the manual presents them.
func All() []*analysis.Analyzer {
	return []*analysis.Analyzer{
		deprecated.Analyzer,
		ignore.Analyzer,
	}
}
