package vettool

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/driver"
)

// A role says why a package is vetted.
type role int

const (
	// named packages match a pattern of the user's.
	named role = iota
	// imported packages only yield facts.
	imported
	// mayBeNamed packages are imported, but their output may be replayed for a run that names them.
	mayBeNamed
)

// adapt changes the checks for the run on one package.
func adapt(checks []*analysis.Analyzer, r role) {
	plan := driver.NewPlan(checks)
	for _, a := range plan.All {
		run := a.Run
		a.Run = func(pass *analysis.Pass) (any, error) {
			// unitchecker would print a panic's stack, and let the go command cache an error as success.
			result, err := driver.Guard(run, pass)
			exitOn(err)
			return result, nil
		}
	}
	for _, a := range checks {
		run, makesFacts := a.Run, slices.Contains(plan.ForFacts, a)
		a.Requires = append(slices.Clip(a.Requires), builtForTest)
		a.Run = func(pass *analysis.Pass) (any, error) {
			// A copy of a package made for another's tests is never named.
			reports := r == named || r == mayBeNamed && !pass.ResultOf[builtForTest].(bool)
			if !reports && !makesFacts {
				return nil, nil // unitchecker runs all that uses facts, on every dependency
			}
			report := pass.Report
			pass.Report = func(d analysis.Diagnostic) {
				if reports {
					d.Message += " (" + a.Name + ")" // go vet prints no name, and a directive needs it
					report(d)
				}
			}
			return run(pass)
		}
	}
}

// A testFact marks a package that has test files, or imports one that has.
type testFact struct{}

func (*testFact) AFact() {}

// builtForTest tells whether any import of the package has a [testFact].
var builtForTest = &analysis.Analyzer{
	Name:       "builtfortest",
	Doc:        "tell whether a package is built on the test files of another",
	FactTypes:  []analysis.Fact{new(testFact)},
	ResultType: reflect.TypeFor[bool](),
	Run: func(pass *analysis.Pass) (any, error) {
		importsTests := slices.ContainsFunc(pass.Pkg.Imports(), func(p *types.Package) bool { return pass.ImportPackageFact(p, new(testFact)) })
		hasTests := slices.ContainsFunc(pass.Files, func(f *ast.File) bool { return isTestFile(pass.Fset.File(f.FileStart).Name()) })
		if importsTests || hasTests {
			pass.ExportPackageFact(new(testFact))
		}
		return importsTests, nil
	},
}

func isTestFile(name string) bool { return strings.HasSuffix(name, "_test.go") }
