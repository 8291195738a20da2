// Package errflow works out which statuses an error can carry and where it got
// them. It owns the facts about functions and variables, and reports nothing.
//
// The work is done by the packages below it; docs/architecture.md shows how they fit.
package errflow

import (
	"fmt"
	"go/ast"
	"go/types"
	"iter"
	"maps"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/trackers/credentials"
	"github.com/statuslint/statuslint/internal/errflow/trackers/debugmode"
	"github.com/statuslint/statuslint/internal/errflow/trackers/errortests"
	"github.com/statuslint/statuslint/internal/errflow/trackers/exits"
	"github.com/statuslint/statuslint/internal/errflow/trackers/failures"
	"github.com/statuslint/statuslint/internal/errflow/trackers/hooks"
	"github.com/statuslint/statuslint/internal/errflow/trackers/interrupts"
	"github.com/statuslint/statuslint/internal/errflow/trackers/outcomes"
	"github.com/statuslint/statuslint/internal/errflow/trackers/rejections"
	"github.com/statuslint/statuslint/internal/errflow/trackers/responses"
	"github.com/statuslint/statuslint/internal/errflow/trackers/retries"
	"github.com/statuslint/statuslint/internal/errflow/trackers/rpc"
	"github.com/statuslint/statuslint/internal/errflow/trackers/servererrors"
	"github.com/statuslint/statuslint/internal/errflow/trackers/wording"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
	"github.com/statuslint/statuslint/internal/genkit"
)

// Analyzer computes a *Result with the built-in models.
var Analyzer = New(nil)

// New returns an analyzer that also knows the declared functions. A run can have only one, since they share their types of facts.
func New(declared models.Declarations) *analysis.Analyzer {
	a := &analysis.Analyzer{
		Name:       "errflow",
		Doc:        "work out which statuses each error can carry",
		ResultType: reflect.TypeFor[*Result](),
		FactTypes:  []analysis.Fact{new(packageFact), new(functionFact), new(variableFact)},
		Run:        func(pass *analysis.Pass) (any, error) { return run(pass, declared) },
	}
	if len(declared) > 0 {
		a.Flags.String("roles", fmt.Sprintf("%#v", declared), "") // the keys of the command's cache cover an analyzer's flags
	}
	return a
}

// trackers see each event in this order. An HTTP failure is no rejection, so responses overrules rejections.
var trackers = []interpreter.Track{
	rpc.Track, rejections.Track, responses.Track, debugmode.Track, credentials.Track, servererrors.Track, interrupts.Track,
	hooks.Track, outcomes.Track, failures.Track, retries.Track, errortests.Track, wording.Track, exits.Track,
}

// A Result answers questions about one package.
type Result struct {
	// Genkit is the Genkit that the package's imports reach.
	Genkit    genkit.API
	Closeness domain.Closeness
	// IsOwn is whether the package is in a module that is being worked on, and
	// IsRead whether importers rely on its bodies, and not just on its signatures.
	IsOwn, IsRead bool
	// Root returns the cursor above the files. Few packages need it, and it is as large as their syntax.
	Root func() inspector.Cursor
	// Unit returns the package's part in the whole program.
	Unit func() *link.Unit
	// Messages lists the texts known to stand for a sentinel: those of this package, of its imports and of Genkit.
	Messages func() []Message

	interpreted func() *interpreter.Result
	cursors     func() map[ast.Node]inspector.Cursor
}

func run(pass *analysis.Pass, declared models.Declarations) (any, error) {
	imports := newImports(pass)
	r := &Result{Genkit: imports.merged.Genkit, Closeness: closeness(pass.Pkg, imports.merged.Genkit), IsOwn: isOwnModule(pass.Module)}
	r.IsRead = r.IsOwn || r.Genkit.Reached()
	pkg := &source.Package{
		Fset: pass.Fset, Files: pass.Files, Types: pass.Pkg, Info: pass.TypesInfo,
		Closeness: r.Closeness, Declared: declared, SDKError: imports.SDKError,
	}
	r.Root = sync.OnceValue(func() inspector.Cursor { return inspector.New(pass.Files).Root() })
	r.interpreted = sync.OnceValue(func() *interpreter.Result { return interpreter.Run(pkg, imports, trackers) })
	r.cursors = sync.OnceValue(func() map[ast.Node]inspector.Cursor {
		cursors := map[ast.Node]inspector.Cursor{}
		for cursor := range r.Root().Preorder() {
			cursors[cursor.Node()] = cursor
		}
		return cursors
	})
	graph := sync.OnceValue(func() *sink.Graph { return interpretWithGraph(pkg, imports, r) })
	r.Unit = sync.OnceValue(func() *link.Unit { return newUnit(pkg, r, graph()) })
	r.Messages = sync.OnceValue(func() []Message { return append(ownMessages(pkg, r.interpreted()), imports.merged.Messages...) })

	// Any other package is interpreted only if a check asks, which is when it is being linted.
	var messages []Message
	if r.IsRead {
		graph() // before any fact is exported, since it reads those of the imports
		exportObjectFacts(pass, r.interpreted())
		messages = ownMessages(pkg, r.interpreted())
	}
	exportPackageFact(pass, imports.merged, messages)
	return r, nil
}

func closeness(pkg *types.Package, api genkit.API) domain.Closeness {
	isGenkit := func(pkg *types.Package) bool { return genkit.IsPackage(pkg.Path()) }
	switch {
	case isGenkit(pkg) || slices.ContainsFunc(pkg.Imports(), isGenkit):
		return domain.ImportsGenkit
	case api.Reached():
		return domain.ReachesGenkit
	}
	return domain.NoGenkit
}

func isOwnModule(m *analysis.Module) bool {
	return m != nil && m.Version == "" && m.Path != "" && m.Path != "std" && m.Path != "cmd"
}

// Uses returns the package's uses whose detail has type D, in source order.
func Uses[D domain.Detail](r *Result) []*event.Use {
	return domain.Filter(r.interpreted().Uses, func(u *event.Use) bool {
		_, ok := u.Detail.(D)
		return ok
	})
}

// At returns the value of an error-typed expression where it stands, or of the statuses in a literal.
func (r *Result) At(expr ast.Expr) *domain.Value {
	if v, ok := r.interpreted().Values[ast.Unparen(expr)]; ok {
		return v
	}
	return domain.Unfollowed
}

// Origins yields the errors that the package's expressions and functions can give, in no order and with repetitions.
func (r *Result) Origins() iter.Seq[*domain.Origin] {
	values := slices.Collect(maps.Values(r.interpreted().Values))
	for _, s := range r.interpreted().Declared {
		values = append(values, s.Results...)
	}
	return func(yield func(*domain.Origin) bool) {
		for _, v := range values {
			for _, o := range v.Origins {
				if !yield(o) {
					return
				}
			}
		}
	}
}

// Cursor returns the cursor of a node of the package.
func (r *Result) Cursor(node ast.Node) inspector.Cursor { return r.cursors()[node] }
