package load

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/driver"
)

// analyzersFor returns the analyzers that run on u.
func (l *loader) analyzersFor(u *unit) []*analysis.Analyzer {
	switch {
	case u.named:
		return l.plan.All
	case u.Standard:
		return nil
	}
	return l.plan.ForFacts
}

// analyze sets the facts and results of u.
func (l *loader) analyze(u *unit, c *checkedPackage) {
	sources := map[string]source{}
	for _, s := range c.sources.all() {
		sources[s.Path] = s
	}
	pkg := &driver.Package{
		Fset:         l.fset,
		Files:        c.files,
		IgnoredFiles: u.ignoredFiles(),
		Types:        u.pkg,
		Info:         c.info,
		Sizes:        l.sizes,
		Module:       u.analysisModule(),
		// Any other file would be missing from the key.
		ReadFile: func(name string) ([]byte, error) {
			if s, ok := sources[name]; ok {
				return s.content, s.err
			}
			return nil, fmt.Errorf("%s is not a Go file of package %s", name, u.path)
		},
		FactsOf: func(pkg *types.Package) *driver.Facts {
			if owner := l.byPackage[pkg]; owner != nil {
				return owner.facts
			}
			return nil
		},
	}
	if !c.compiles {
		// What compiles still yields facts for importers. A failure is no news:
		// analyzers are not written for code with errors, and those are reported.
		if c.info != nil {
			u.summary.Facts = pkg.Run(l.plan.ForFacts).Facts
		}
		return
	}

	outcome := pkg.Run(l.analyzersFor(u))
	u.summary.Facts = outcome.Facts
	if u.named {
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

func (l *loader) encodeResults(results map[*analysis.Analyzer]any) (map[string][]byte, error) {
	encoded := map[string][]byte{}
	for _, a := range l.cfg.Analyzers {
		if result := reflect.ValueOf(results[a]); result.Kind() == reflect.Slice && result.Len() > 0 {
			var data bytes.Buffer
			if err := gob.NewEncoder(&data).EncodeValue(result); err != nil {
				return nil, err
			}
			encoded[a.Name] = data.Bytes()
		}
	}
	return encoded, nil
}

func (l *loader) decodeResults(encoded map[string][]byte) (map[string]any, error) {
	results := make(map[string]any, len(encoded))
	for _, a := range l.cfg.Analyzers {
		if data, ok := encoded[a.Name]; ok {
			result := reflect.New(a.ResultType)
			if err := gob.NewDecoder(bytes.NewReader(data)).DecodeValue(result); err != nil {
				return nil, err
			}
			results[a.Name] = result.Elem().Interface()
		}
	}
	return results, nil
}
