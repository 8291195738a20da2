package load

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// A plan says which analyzers run where. Each list has every analyzer after
// those that it requires.
type plan struct {
	// checks are the analyzers whose results are kept.
	checks []*analysis.Analyzer
	// all run on named packages, forFacts on the other packages outside the standard library.
	all, forFacts []*analysis.Analyzer
}

func newPlan(checks []*analysis.Analyzer) *plan {
	p := &plan{checks: checks}
	for _, a := range checks {
		p.all = withRequirements(p.all, a)
	}
	for _, a := range p.all {
		if len(a.FactTypes) > 0 {
			p.forFacts = withRequirements(p.forFacts, a)
			registerFacts(a.FactTypes)
		}
	}
	return p
}

func withRequirements(list []*analysis.Analyzer, a *analysis.Analyzer) []*analysis.Analyzer {
	if slices.Contains(list, a) {
		return list
	}
	for _, required := range a.Requires {
		list = withRequirements(list, required)
	}
	return append(list, a)
}

func (p *plan) forUnit(u *unit) []*analysis.Analyzer {
	switch {
	case u.named:
		return p.all
	case u.Standard:
		return nil
	}
	return p.forFacts
}

// analyze sets the facts and results of u. One analyzer's failure costs only
// its own results and those of the analyzers that require it.
func (l *loader) analyze(u *unit, c *checkedPackage) {
	analyzers := l.plan.forUnit(u)
	if !c.compiles && len(analyzers) > 0 {
		analyzers = l.plan.forFacts
	}
	failed := false
	fail := func(during string, cause error) {
		// Analyzers are not written for code with errors, and those have been reported.
		if failed = true; c.compiles {
			u.errors, u.tainted = append(u.errors, u.internalError(during, cause)), true
		}
	}

	facts := factSet{}
	results := map[*analysis.Analyzer]any{}
	for _, a := range analyzers {
		if slices.ContainsFunc(a.Requires, func(required *analysis.Analyzer) bool { _, ok := results[required]; return !ok }) {
			continue
		}
		result, err := runAnalyzer(l.newPass(a, u, c, facts, results))
		if err != nil {
			fail("the "+a.Name+" analysis", err)
			continue
		}
		results[a] = result
	}

	var err error
	if u.summary.Facts, err = facts.encode(); err != nil {
		fail("storing facts", err)
	}
	if u.named && c.compiles {
		if u.summary.Results, err = l.plan.encodeResults(results); err != nil {
			fail("storing results", err)
		}
		u.summary.Checked = !failed
	}
}

func (l *loader) newPass(a *analysis.Analyzer, u *unit, c *checkedPackage, facts factSet, results map[*analysis.Analyzer]any) *analysis.Pass {
	pass := &analysis.Pass{
		Analyzer:   a,
		Fset:       l.fset,
		Files:      c.files,
		Pkg:        u.pkg,
		TypesInfo:  c.info,
		TypesSizes: l.sizes,
		Module:     u.analysisModule(),
		ResultOf:   make(map[*analysis.Analyzer]any, len(a.Requires)),
		Report:     func(analysis.Diagnostic) {},
		// Any other file would be missing from the key.
		ReadFile: func(name string) ([]byte, error) {
			if i := slices.IndexFunc(c.sources, func(s source) bool { return s.Path == name }); i >= 0 {
				return c.sources[i].content, c.sources[i].err
			}
			return nil, fmt.Errorf("%s is not a Go file of package %s", name, u.path)
		},
	}
	for _, required := range a.Requires {
		pass.ResultOf[required] = results[required]
	}
	l.connectFacts(pass, facts)
	return pass
}

func runAnalyzer(pass *analysis.Pass) (result any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v (%s)", cause, panicSite())
		}
	}()
	return pass.Analyzer.Run(pass)
}

// panicSite names the code that panicked, when called by a deferred function.
func panicSite() string {
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for {
		frame, more := frames.Next()
		if !more || !strings.HasPrefix(frame.Function, "runtime.") {
			return fmt.Sprintf("%s, line %d", path.Base(frame.Function), frame.Line)
		}
	}
}

func (p *plan) encodeResults(results map[*analysis.Analyzer]any) (map[string][]byte, error) {
	encoded := map[string][]byte{}
	for _, a := range p.checks {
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

func (p *plan) decodeResults(encoded map[string][]byte) (map[string]any, error) {
	results := make(map[string]any, len(encoded))
	for _, a := range p.checks {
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
