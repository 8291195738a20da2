package load

import (
	"fmt"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/driver"
	"github.com/statuslint/statuslint/internal/errflow"
)

// analyzersFor returns the analyzers that run on u.
func (l *loader) analyzersFor(u *unit) []*analysis.Analyzer {
	switch {
	case u.isChecked:
		return l.plan.All
	case u.Standard:
		return nil
	}
	return l.plan.ForFacts
}

// forAnalysis presents a checked package to analyzers.
func (l *loader) forAnalysis(u *unit, c *checkedPackage) *driver.Package {
	sources := map[string]source{}
	for _, s := range c.sources {
		sources[s.Path] = s
	}
	shared := analysis.Pass{
		Fset:         l.fset,
		Files:        c.files,
		IgnoredFiles: u.ignoredFiles(),
		Pkg:          u.pkg,
		TypesInfo:    c.info,
		TypesSizes:   l.sizes,
		Module:       u.analysisModule(),
		// Any other file would be missing from the key.
		ReadFile: func(name string) ([]byte, error) {
			if s, ok := sources[name]; ok {
				return s.content, s.err
			}
			return nil, fmt.Errorf("%s is not a Go file of package %s", name, u.path)
		},
	}
	return &driver.Package{Shared: shared, FactsOf: l.factsOf}
}

func (l *loader) factsOf(pkg *types.Package) *driver.Facts {
	if owner := l.byPackage[pkg]; owner != nil {
		return owner.facts
	}
	return nil
}

// analyze sets the facts and results of u.
func (l *loader) analyze(u *unit, c *checkedPackage) {
	pkg := l.forAnalysis(u, c)
	if !c.compiles {
		// What compiles still yields facts for importers. A failure is no news:
		// analyzers are not written for code with errors, and those are reported.
		if c.info != nil {
			u.keep(pkg.Run(l.plan.ForFacts))
		}
		return
	}

	outcome := pkg.Run(l.analyzersFor(u))
	u.keep(outcome)
	if u.isChecked {
		var err error
		if u.summary.Results, err = l.encodeResults(outcome.Results); err != nil {
			outcome.Failures = append(outcome.Failures, driver.InternalError(u.path, "storing the results", err))
		}
		u.summary.Checked = len(outcome.Failures) == 0
	}
	for _, failure := range outcome.Failures {
		u.report(Error{Package: u.path, Message: failure.Error()})
	}
}

// keep takes from an outcome what other packages need.
func (u *unit) keep(outcome *driver.Outcome) {
	flow := check.ResultOf[*errflow.Result](outcome.Results)
	if u.isLast && flow != nil && flow.IsRead {
		u.summary.Facts, u.part = outcome.Facts, flow.Unit()
		return
	}
	part, err := u.encodePart(flow)
	if err != nil {
		outcome.Failures = append(outcome.Failures, driver.InternalError(u.path, "storing its part in the program", err))
	}
	u.summary.Facts, u.summary.Part = outcome.Facts, part
}

// encodeResults keeps the result of each analyzer that had anything to say, by name.
func (l *loader) encodeResults(results map[*analysis.Analyzer]any) ([]byte, error) {
	kept := map[string]any{}
	for _, a := range l.cfg.Analyzers {
		if result := reflect.ValueOf(results[a]); result.Kind() == reflect.Slice && result.Len() > 0 {
			kept[a.Name] = results[a]
		}
	}
	if len(kept) == 0 {
		return nil, nil
	}
	return codec.Encode(kept)
}
