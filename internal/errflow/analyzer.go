// Package errflow works out which statuses an error can carry and where it got
// them. It owns all facts and reports nothing.
//
// It interprets each function's syntax over abstract values. A [Value] holds the
// [Origin]s that an error can have, each narrowed by the conditions that it has
// passed. Parameters are origins too, so one pass gives a function's summary,
// which a call instantiates with its arguments. Whatever the code does with an
// error that a check might care about is recorded as a [Use].
package errflow

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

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
	FactTypes:  []analysis.Fact{new(packageFact), new(summary), new(variableFact)},
	Run:        run,
}

// A Result answers questions about one package.
type Result struct {
	// Genkit is the Genkit that the package's imports reach.
	Genkit genkit.API
	// ImportsGenkit is whether the package is part of Genkit or imports some of it itself.
	ImportsGenkit bool

	analysed func() *sites
	cursors  func() map[ast.Node]inspector.Cursor
	messages func() []Message
}

// A program is the state of the analysis of one package.
type program struct {
	pass     *analysis.Pass
	info     *types.Info
	imported packageFact
	// isRead is whether importers rely on the package's bodies, and not just on its signatures.
	isRead        bool
	importsGenkit bool

	summaries map[*types.Func]*summary
	globals   map[*types.Var]*Value
	// functionFields holds the errors of the functions that the package stores in its unexported fields.
	functionFields map[*types.Var][]*Origin
	mirrors        map[*types.Interface]bool
	// reassigned holds the package's variables that do not keep their first value.
	reassigned map[*types.Var]bool
	// nilArguments holds the parameters to which a caller passes what may be nil.
	nilArguments map[*types.Var]bool
	sites        sites
}

// sites is what the analysis has recorded for the checks.
type sites struct {
	uses       []*Use
	values     map[ast.Expr]*Value
	executions []*Execution

	meetsStatus, makesHTTPErrors bool
}

// getsOwnErrors reports whether the package is a client of some HTTP API that
// never meets a status, so that its error parameters hold its own errors.
func (s *sites) getsOwnErrors() bool { return s.makesHTTPErrors && !s.meetsStatus }

func run(pass *analysis.Pass) (any, error) {
	p := &program{
		pass: pass, info: pass.TypesInfo, imported: importPackageFacts(pass),
		summaries: map[*types.Func]*summary{}, globals: map[*types.Var]*Value{}, functionFields: map[*types.Var][]*Origin{},
		mirrors: map[*types.Interface]bool{}, reassigned: map[*types.Var]bool{}, nilArguments: map[*types.Var]bool{},
	}
	p.isRead = p.imported.Genkit.Reached() || isOwnModule(pass.Module)
	p.importsGenkit = slices.ContainsFunc(append(slices.Clip(pass.Pkg.Imports()), pass.Pkg), func(pkg *types.Package) bool { return genkit.IsPackage(pkg.Path()) })
	root := pass.ResultOf[inspect.Analyzer].(*inspector.Inspector).Root()
	r := &Result{
		Genkit:        p.imported.Genkit,
		ImportsGenkit: p.importsGenkit,
		analysed:      sync.OnceValue(p.analyse),
		cursors: sync.OnceValue(func() map[ast.Node]inspector.Cursor {
			cursors := map[ast.Node]inspector.Cursor{}
			for cursor := range root.Preorder() {
				cursors[cursor.Node()] = cursor
			}
			return cursors
		}),
		messages: sync.OnceValue(func() []Message { return append(p.ownMessages(), p.imported.Messages...) }),
	}
	// Any other package is analysed only if a check asks, which is when it is being linted.
	if p.isRead {
		r.analysed()
		p.exportObjectFacts()
	}
	p.exportPackageFact()
	return r, nil
}

func isOwnModule(m *analysis.Module) bool {
	return m != nil && m.Version == "" && m.Path != "" && m.Path != "std" && m.Path != "cmd"
}

// Uses returns the package's uses of one kind, in source order.
func (r *Result) Uses(kind UseKind) []*Use {
	return filter(r.analysed().uses, func(u *Use) bool { return u.Kind == kind })
}

// Executions returns the calls whose result tells how an execution ended, in source order.
func (r *Result) Executions() []*Execution { return r.analysed().executions }

// At returns the value of an error-typed expression where it stands, or of the statuses in a literal.
func (r *Result) At(expr ast.Expr) *Value {
	if v, ok := r.analysed().values[ast.Unparen(expr)]; ok {
		return v
	}
	return unfollowed
}

// Messages lists the texts known to stand for a sentinel: those of this
// package, of its imports and of Genkit.
func (r *Result) Messages() []Message {
	r.analysed()
	return r.messages()
}

// Counts reports whether losing o is worth a finding. Without Genkit in reach,
// an error that could not be followed is unlikely to have a status.
func (r *Result) Counts(o *Origin) bool {
	switch s := r.analysed(); o.Kind() {
	case Classified:
		return true
	case Context:
		// Before core/status, Genkit made nothing of a cancellation. It counts only where the code asks for it.
		return r.Genkit.HasStatus || (r.Genkit.Reached() && !o.Unlikely && len(o.Trail) == 1)
	case Unknown:
		return r.Genkit.Reached() && !o.Unlikely && (o.Param == 0 || !s.getsOwnErrors())
	}
	return false
}

// Cursor returns the cursor of a node of the package.
func (r *Result) Cursor(node ast.Node) inspector.Cursor { return r.cursors()[node] }

// analyse interprets the package's declarations, callees first.
func (p *program) analyse() *sites {
	p.sites.values = map[ast.Expr]*Value{}
	for _, component := range p.components() {
		for _, in := range p.solve(component) {
			p.sites.uses = append(p.sites.uses, in.liveUses(0)...)
			p.sites.executions = slices.AppendSeq(p.sites.executions, maps.Values(in.executions))
			maps.Copy(p.sites.values, in.values)
		}
	}
	p.applyCallersEvidence()
	for _, v := range p.sites.values {
		for _, o := range v.Origins {
			p.sites.meetsStatus = p.sites.meetsStatus || o.Kind() == Classified
			p.sites.makesHTTPErrors = p.sites.makesHTTPErrors || o.Provider == HTTPResponse
		}
	}
	order := func(a, b token.Pos) int {
		return cmp.Or(cmp.Compare(p.pass.Fset.File(a).Name(), p.pass.Fset.File(b).Name()), cmp.Compare(a, b))
	}
	slices.SortStableFunc(p.sites.uses, func(a, b *Use) int { return order(a.Node.Pos(), b.Node.Pos()) })
	slices.SortFunc(p.sites.executions, func(a, b *Execution) int { return order(a.Call.Lparen, b.Call.Lparen) })
	return &p.sites
}

// applyCallersEvidence marks a parameter as seen to be nil if a caller in the package may pass nil.
func (p *program) applyCallersEvidence() {
	for expr, v := range p.sites.values {
		if id, ok := expr.(*ast.Ident); ok && v.Nil == NilUnseen {
			if param, ok := p.info.Uses[id].(*types.Var); ok && p.nilArguments[param] {
				p.sites.values[expr] = v.with(func(v *Value) { v.Nil = MaybeNil })
			}
		}
	}
}

func (p *program) inTest(node ast.Node) bool {
	return strings.HasSuffix(p.pass.Fset.File(node.Pos()).Name(), "_test.go")
}

func (p *program) step(node ast.Node, note string) Step { return NewStep(p.pass.Fset, node, note) }
