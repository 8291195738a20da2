// Package errflow works out which statuses an error can carry and where it got
// them. It owns all facts and reports nothing.
package errflow

import (
	"go/ast"
	"reflect"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/genkit"
)

// Analyzer computes a *Result.
var Analyzer = &analysis.Analyzer{
	Name:       "errflow",
	Doc:        "work out which statuses each error can carry",
	Requires:   []*analysis.Analyzer{inspect.Analyzer},
	ResultType: reflect.TypeFor[*Result](),
	FactTypes:  []analysis.Fact{new(packageFact)},
	Run:        run,
}

type packageFact struct{ Genkit genkit.API }

func (*packageFact) AFact() {}

// A Result answers questions about one package.
type Result struct {
	// Genkit is the Genkit that the package's imports reach.
	Genkit genkit.API
	root   inspector.Cursor
}

func run(pass *analysis.Pass) (any, error) {
	r := &Result{root: pass.ResultOf[inspect.Analyzer].(*inspector.Inspector).Root()}
	if module, pkg, ok := genkit.Split(pass.Pkg.Path()); ok {
		r.Genkit = genkit.API{Module: module, HasStatus: pkg == genkit.StatusPackage}
	}
	for _, imported := range pass.Pkg.Imports() {
		var fact packageFact
		if pass.ImportPackageFact(imported, &fact) && !r.Genkit.HasStatus {
			r.Genkit = fact.Genkit
		}
	}
	if r.Genkit.Reached() {
		pass.ExportPackageFact(&packageFact{r.Genkit})
	}
	return r, nil
}

// Cursor returns the cursor of a node of the package.
func (r *Result) Cursor(node ast.Node) inspector.Cursor {
	cursor, _ := r.root.FindNode(node)
	return cursor
}

// A Place is a position that means the same in every process.
type Place struct {
	File         string
	Line, Column int
}

// A Step is a place that an error passed.
type Step struct {
	Place Place
	Note  string
	node  ast.Node
}

// Node is the step's syntax, or nil if it lies in another package.
func (s Step) Node() ast.Node { return s.node }
