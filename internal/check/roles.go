package check

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// Declaring returns checks that know the declared functions. Each analyzer on the
// way from a check to errflow is copied, so no other user of the checks is affected.
func Declaring(checks []*analysis.Analyzer, declared models.Declarations) []*analysis.Analyzer {
	if len(declared) == 0 {
		return checks
	}
	return replaced(checks, map[*analysis.Analyzer]*analysis.Analyzer{errflow.Analyzer: errflow.New(declared)})
}

// replaced applies the replacements to the analyzers and to all that they require, and adds the copies that this takes.
func replaced(analyzers []*analysis.Analyzer, replacements map[*analysis.Analyzer]*analysis.Analyzer) (all []*analysis.Analyzer) {
	for _, a := range analyzers {
		if replacements[a] == nil {
			replacements[a] = a
			if requires := replaced(a.Requires, replacements); !slices.Equal(requires, a.Requires) {
				changed := *a
				changed.Requires, replacements[a] = requires, &changed
			}
		}
		all = append(all, replacements[a])
	}
	return all
}

// ResultOf returns the result of type T, or the zero T. It goes by type, since [Declaring] may have replaced the analyzer.
func ResultOf[T any](results map[*analysis.Analyzer]any) (none T) {
	for _, result := range results {
		if found, ok := result.(T); ok {
			return found
		}
	}
	return none
}
