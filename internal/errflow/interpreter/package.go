// Package interpreter runs the functions of one package over the abstract values of package
// domain, callees first, until nothing changes.
//
// It knows statements, expressions, calls and the fixed point. The graph of a function is package
// cond's, the variables are package state's, and the meaning of a call with no body is package library's.
// What it sees it hands to trackers as events, so it names no library and no check.
package interpreter

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"sync"

	"github.com/statuslint/statuslint/internal/errflow/callgraph"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/library"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// Imports tells what the analysis of other packages has found.
type Imports interface {
	// Summary returns nil for a function whose body is not read.
	Summary(*types.Func) *domain.Summary
	// Variable returns nil for a package-level variable of which nothing is known.
	Variable(*types.Var) *domain.Value
}

// A Track makes a tracker for one declaration.
type Track func(event.Context) event.Tracker

// A Result is what the interpreter has found in a package.
type Result struct {
	// Uses are in source order.
	Uses []*event.Use
	// Values holds the expressions that are errors; in generated files, only those that name a package-level variable.
	Values    map[ast.Expr]*domain.Value
	Summaries map[*types.Func]*domain.Summary
	// Declared holds the summaries of the package's functions outside tests, callees first.
	Declared []*domain.Summary
	Globals  map[*types.Var]*domain.Value
	GivenUp  []GivenUp
	// UsesRecovery is whether code outside tests sets up middleware that acts on a model's status.
	UsesRecovery bool
	// Bindings is [wiring.Table.Bindings].
	Bindings func() (bindings, leftOut []domain.Binding)
	// Callees is complete once that has been called.
	Callees *wiring.Callees
}

// A GivenUp is a declaration on which the analysis reached a bound.
type GivenUp struct {
	Place        domain.Place
	Name, Reason string
}

// A solver is what the interpreters of a package's declarations share.
type solver struct {
	*source.Package
	imports  Imports
	trackers []Track
	table    *wiring.Table
	result   Result
	// reassigned holds the package's variables that do not keep their first value.
	reassigned map[*types.Var]bool
	// unpacked is described at [library.Library].
	unpacked map[*types.Var]bool
	// nilArguments holds the parameters to which a caller passes what may be nil.
	nilArguments map[*types.Var]bool
	// mu guards the summaries that are imported on demand.
	mu sync.Mutex
	// swallowed holds the Result of each [event.Swallow], by the call, the receive or the loop that gives it.
	swallowed map[ast.Node][]domain.Symbol
}

// Run interprets a package, and sets its Summary.
func Run(pkg *source.Package, imports Imports, trackers []Track) *Result {
	p := &solver{
		Package: pkg, imports: imports, trackers: trackers, table: wiring.NewTable(pkg),
		reassigned: map[*types.Var]bool{}, unpacked: map[*types.Var]bool{}, nilArguments: map[*types.Var]bool{}, swallowed: map[ast.Node][]domain.Symbol{},
		result: Result{Values: map[ast.Expr]*domain.Value{}, Summaries: map[*types.Func]*domain.Summary{}, Globals: map[*types.Var]*domain.Value{}},
	}
	pkg.Summary = p.summary
	isGenerated := map[*token.File]bool{}
	for _, file := range pkg.Files {
		p.survey(file)
		isGenerated[pkg.Fset.File(file.FileStart)] = gosyntax.IsGenerated(file)
	}
	r := &p.result
	for _, component := range callgraph.Components(pkg.Files, pkg.Types, pkg.Info) {
		for i, in := range p.solve(component) {
			d := component[i]
			if isGenerated[pkg.Fset.File(d.Syntax.Pos())] { // nothing is reported or fixed there
				maps.DeleteFunc(in.values, func(expr ast.Expr, _ *domain.Value) bool { return gotype.GlobalVariable(p.Info, expr) == nil })
			}
			r.Uses = append(r.Uses, domain.Filter(in.uses, func(u *event.Use) bool { return !u.IsWithdrawn && !isOnlyAnEffect(u) })...)
			maps.Copy(r.Values, in.values)
			p.table.Add(in.Wires)
			if d.Func != nil && !p.InTest(d.Syntax) {
				r.Declared = append(r.Declared, r.Summaries[d.Func])
			}
		}
	}
	p.applyNilArguments()
	slices.SortStableFunc(r.Uses, func(a, b *event.Use) int {
		from, to := a.Node.Pos(), b.Node.Pos()
		return cmp.Or(cmp.Compare(p.Fset.File(from).Name(), p.Fset.File(to).Name()), cmp.Compare(from, to))
	})
	r.Callees = &p.table.Callees
	r.Bindings = func() (bindings, leftOut []domain.Binding) { return p.table.Bindings(p.foreignErrors) }
	return r
}

// foreignErrors are those of a method whose body is not read, and that is converted to an interface at a node.
func (p *solver) foreignErrors(method *types.Func, at ast.Node) []*domain.Origin {
	lib, c := &library.Library{Package: p.Package}, &event.Call{
		Node: &ast.Ident{NamePos: at.Pos()}, Name: p.Qualified(method), Func: method, Model: p.Model(method),
		Signature: method.Signature(), Args: unknownArguments(method.Signature()),
	}
	if library.RunsAction(c) {
		return []*domain.Origin{lib.RunTimeFailure(c)}
	}
	return lib.ForeignErrors(c)
}

func (p *solver) summary(fn *types.Func) *domain.Summary {
	p.mu.Lock()
	defer p.mu.Unlock()
	fn = fn.Origin()
	s, ok := p.result.Summaries[fn]
	if !ok && fn.Pkg() != nil && fn.Pkg() != p.Types {
		s = p.imports.Summary(fn)
		p.result.Summaries[fn] = s
	}
	return s
}

// applyNilArguments marks a parameter as seen to be nil if a caller in the package may pass nil.
func (p *solver) applyNilArguments() {
	for expr, v := range p.result.Values {
		if id, ok := expr.(*ast.Ident); ok && v.Nil == domain.NilUnseen {
			if param, ok := p.Info.Uses[id].(*types.Var); ok && p.nilArguments[param] {
				p.result.Values[expr] = v.WithNilness(domain.MaybeNil)
			}
		}
	}
}

var abstract = &domain.Summary{Abstract: true}

// survey finds the methods of a file's interfaces, the package-level variables that it assigns, and the errors that it unpacks.
func (p *solver) survey(file *ast.File) {
	// A fake in a test would make the package and its test variant differ.
	isTest, isErrorMethod := p.InTest(file), false
	// declared holds the value with which a variable is declared.
	declared := map[*types.Var]ast.Expr{}
	for n := range ast.Preorder(file) {
		var passedOn []ast.Expr
		switch n := n.(type) {
		case *ast.FuncDecl:
			isErrorMethod = n.Recv != nil && len(n.Recv.List) > 0 && gotype.IsError(p.Info.TypeOf(n.Recv.List[0].Type))
		case *ast.InterfaceType:
			for _, method := range n.Methods.List {
				for _, name := range method.Names {
					if fn, ok := p.Info.Defs[name].(*types.Func); ok {
						p.result.Summaries[fn] = abstract
					}
				}
			}
		case *ast.ReturnStmt:
			passedOn = n.Results
		case *ast.AssignStmt:
			for i, target := range n.Lhs[:min(len(n.Lhs), len(n.Rhs))] {
				if v := p.LocalVariable(target); v != nil && v.Pos() == target.Pos() {
					declared[v] = n.Rhs[i]
				} else {
					passedOn = append(passedOn, n.Rhs[i])
				}
			}
			for _, target := range n.Lhs {
				if v := gotype.GlobalVariable(p.Info, target); v != nil && !isTest {
					p.reassigned[v] = true
				}
			}
		}
		for _, value := range passedOn {
			if read, ok := cmp.Or(declared[p.LocalVariable(value)], value).(*ast.SelectorExpr); ok && !isTest && !isErrorMethod && gotype.IsError(p.Info.TypeOf(read.X)) {
				if field, ok := p.Info.Uses[read.Sel].(*types.Var); ok {
					p.unpacked[field.Origin()] = true
				}
			}
		}
	}
}
