// Package driver runs analyzers on one package, and keeps their facts.
package driver

import (
	"fmt"
	"go/ast"
	"go/types"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// A Plan says which analyzers run where. Each list has every analyzer after
// those that it requires.
type Plan struct {
	// All run on the packages that are checked, ForFacts on their dependencies
	// outside the standard library.
	All, ForFacts []*analysis.Analyzer
}

// NewPlan returns the plan that runs checks.
func NewPlan(checks []*analysis.Analyzer) Plan {
	var p Plan
	for _, a := range checks {
		p.All = withRequirements(p.All, a)
	}
	for _, a := range p.All {
		if len(a.FactTypes) > 0 {
			p.ForFacts = withRequirements(p.ForFacts, a)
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

// A Package is a type-checked package, ready for analysis.
type Package struct {
	// Shared holds what is the same for every analyzer: the files, their types and the module.
	Shared analysis.Pass
	// FactsOf returns the facts of a dependency, or nil.
	FactsOf func(*types.Package) *Facts
}

// NewInfo returns a record of all that analyzers may ask of the type checker.
func NewInfo() *types.Info {
	return &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Scopes:       map[ast.Node]*types.Scope{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		FileVersions: map[*ast.File]string{},
	}
}

// An Outcome is what the analyzers made of a package.
type Outcome struct {
	Results map[*analysis.Analyzer]any
	// Facts are those that the package exports, for [NewFacts].
	Facts []byte
	// Failures are our own bugs. Each costs only the results of one analyzer
	// and of those that require it.
	Failures []error
}

// Run runs one of a plan's lists.
func (p *Package) Run(analyzers []*analysis.Analyzer) *Outcome {
	o := &Outcome{Results: map[*analysis.Analyzer]any{}}
	exported := factSet{}
	failed := func(a *analysis.Analyzer) bool { _, ok := o.Results[a]; return !ok }
	for _, a := range analyzers {
		if slices.ContainsFunc(a.Requires, failed) {
			continue
		}
		pass := new(p.Shared)
		pass.Analyzer, pass.ResultOf = a, make(map[*analysis.Analyzer]any, len(a.Requires))
		pass.Report = func(analysis.Diagnostic) {} // findings are read from the results
		for _, required := range a.Requires {
			pass.ResultOf[required] = o.Results[required]
		}
		p.connectFacts(pass, exported)
		if result, err := Guard(a.Run, pass); err != nil {
			o.Failures = append(o.Failures, err)
		} else {
			o.Results[a] = result
		}
	}
	o.Facts = exported.encode()
	return o
}

// InternalError describes a bug of ours that showed in one package.
func InternalError(pkgPath, during string, cause any) error {
	return fmt.Errorf("internal error in %s of package %s: %v; this is a bug in statuslint, please report it", during, pkgPath, cause)
}

// Protect runs a step on the whole program. If that panics, the error says that it is a bug.
func Protect(step string, run func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error in %s: %v (%s); this is a bug in statuslint, please report it", step, cause, panicSite())
		}
	}()
	run()
	return nil
}

// Guard calls an analyzer's Run. If that fails or panics, the error is an [InternalError].
func Guard(run func(*analysis.Pass) (any, error), pass *analysis.Pass) (result any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v (%s)", cause, panicSite())
		}
		if err != nil {
			err = InternalError(pass.Pkg.Path(), "the "+pass.Analyzer.Name+" analysis", err)
		}
	}()
	return run(pass)
}

// panicSite names the code that panicked, when called by a deferred function.
// If the panic was passed on, as by sync.OnceValue, that is the earliest one.
func panicSite() string {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	site := ""
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); frame.Function == "runtime.gopanic" {
			site = ""
		} else if site == "" && !strings.HasPrefix(frame.Function, "runtime.") {
			site = fmt.Sprintf("%s, line %d", path.Base(frame.Function), frame.Line)
		}
	}
	return site
}
