// Package analyzers lists statuslint's checks.
package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/analyzers/deprecated"
	"github.com/statuslint/statuslint/analyzers/dropped"
	"github.com/statuslint/statuslint/analyzers/fatal"
	"github.com/statuslint/statuslint/analyzers/ignore"
	"github.com/statuslint/statuslint/analyzers/leak"
	"github.com/statuslint/statuslint/analyzers/msgmatch"
	"github.com/statuslint/statuslint/analyzers/outcome"
	"github.com/statuslint/statuslint/analyzers/reclassify"
	"github.com/statuslint/statuslint/analyzers/retry"
	"github.com/statuslint/statuslint/analyzers/sentinel"
	"github.com/statuslint/statuslint/analyzers/unclassified"
	"github.com/statuslint/statuslint/analyzers/wrapverb"
)

// All returns every check, in the order that the manual presents them.
func All() []*analysis.Analyzer {
	return []*analysis.Analyzer{
		wrapverb.Analyzer,
		msgmatch.Analyzer,
		reclassify.Analyzer,
		deprecated.Analyzer,
		unclassified.Analyzer,
		dropped.Analyzer,
		outcome.Analyzer,
		fatal.Analyzer,
		leak.Analyzer,
		retry.Analyzer,
		sentinel.Analyzer,
		ignore.Analyzer,
	}
}
