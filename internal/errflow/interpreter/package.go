// Package interpreter runs the functions of one package over the abstract values
// of package domain, callees first, until nothing changes.
//
// It applies the roles of package models, and names no library and no check. What
// only some checks need is left to trackers, which watch it as an [Observer].
package interpreter

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// A Package is a type-checked package, with what is known of the world around it.
type Package struct {
	Fset      *token.FileSet
	Files     []*ast.File
	Types     *types.Package
	Info      *types.Info
	Closeness domain.Closeness
	Imports   Imports
	Declared  models.Declarations
	// Trackers each give an observer for one declaration.
	Trackers []func(*Interpreter) Observer
}

// Imports tells what the analysis of other packages has found.
type Imports interface {
	// Summary returns nil for a function whose body is not read.
	Summary(*types.Func) *domain.Summary
	// Variable returns nil for a package-level variable of which nothing is known.
	Variable(*types.Var) *domain.Value
	// SDKError names the error with an HTTP code that a call into a package can fail with, or is "".
	SDKError(*types.Package) string
}

// A Result is what the interpreter has found in a package.
type Result struct {
	// Uses are in source order.
	Uses []*Use
	// Values holds the expressions that are errors, and the statuses in literals.
	Values    map[ast.Expr]*domain.Value
	Summaries map[*types.Func]*domain.Summary
	// Declared holds the summaries of the package's functions outside tests, callees first.
	Declared []*domain.Summary
	Globals  map[*types.Var]*domain.Value
	GivenUp  []GivenUp
	// UsesRecovery is whether code outside tests sets up middleware that acts on a model's status.
	UsesRecovery bool

	state *packageState
}

// A GivenUp is a declaration on which the analysis reached a bound.
type GivenUp struct {
	Place        domain.Place
	Name, Reason string
}

// packageState is what the interpreters of a package's declarations share.
type packageState struct {
	*Package
	result Result
	models map[*types.Func]models.Function
	// reassigned holds the package's variables that do not keep their first value.
	reassigned map[*types.Var]bool
	// unpacked holds the fields of error types whose error a function returns.
	unpacked map[*types.Var]bool
	// nilArguments holds the parameters to which a caller passes what may be nil.
	nilArguments map[*types.Var]bool
	symbols      symbolTable
	wiring       wiring
}

// Run interprets the package.
func (pkg *Package) Run() *Result {
	p := &packageState{
		Package: pkg, models: map[*types.Func]models.Function{}, reassigned: map[*types.Var]bool{}, nilArguments: map[*types.Var]bool{},
		unpacked: map[*types.Var]bool{},
		result:   Result{Values: map[ast.Expr]*domain.Value{}, Summaries: map[*types.Func]*domain.Summary{}, Globals: map[*types.Var]*domain.Value{}},
		symbols:  newSymbolTable(), wiring: newWiring(),
	}
	r := &p.result
	for _, component := range p.components() {
		for _, in := range p.solve(component) {
			r.Uses = append(r.Uses, in.liveUses(0)...)
			maps.Copy(r.Values, in.values)
			p.wiring.add(in.puts)
		}
		for _, d := range component {
			if d.fn != nil && !p.InTest(d.syntax) {
				r.Declared = append(r.Declared, r.Summaries[d.fn])
			}
		}
	}
	p.applyNilArguments()
	slices.SortStableFunc(r.Uses, func(a, b *Use) int {
		from, to := a.Node.Pos(), b.Node.Pos()
		return cmp.Or(cmp.Compare(p.Fset.File(from).Name(), p.Fset.File(to).Name()), cmp.Compare(from, to))
	})
	r.state = p
	return r
}

// Model returns the model of a function. Like Summary and Bindings it remembers what it finds, so only one goroutine may call them.
func (r *Result) Model(fn *types.Func) models.Function { return r.state.Model(fn) }

// Summary returns nil for a function whose body is not read.
func (r *Result) Summary(fn *types.Func) *domain.Summary { return r.state.Summary(fn) }

// applyNilArguments marks a parameter as seen to be nil if a caller in the package may pass nil.
func (p *packageState) applyNilArguments() {
	for expr, v := range p.result.Values {
		if id, ok := expr.(*ast.Ident); ok && v.Nil == domain.NilUnseen {
			if param, ok := p.Info.Uses[id].(*types.Var); ok && p.nilArguments[param] {
				p.result.Values[expr] = v.WithNilness(domain.MaybeNil)
			}
		}
	}
}

// InTest reports whether node lies in a test file.
func (pkg *Package) InTest(node ast.Node) bool {
	return strings.HasSuffix(pkg.Fset.File(node.Pos()).Name(), "_test.go")
}

// Step makes a step of a trail at node.
func (pkg *Package) Step(node ast.Node, note string) domain.Step {
	return NewStep(pkg.Fset, node, note)
}

// NewStep makes a step of a trail at node.
func NewStep(fset *token.FileSet, node ast.Node, note string) domain.Step {
	at := fset.Position(node.Pos())
	return domain.NewStep(domain.Place{File: at.Filename, Line: at.Line, Column: at.Column}, note, node)
}

// NodeOf returns the syntax of a step, or nil if it lies in another package.
func NodeOf(step domain.Step) ast.Node {
	node, _ := step.Syntax().(ast.Node)
	return node
}

// LocalNode is the first step of an origin's trail that lies in the package at hand, or nil.
func LocalNode(o *domain.Origin) ast.Node {
	for _, step := range o.Trail {
		if node := NodeOf(step); node != nil {
			return node
		}
	}
	return nil
}

// Model returns the model of a function, which may be nil.
func (p *packageState) Model(fn *types.Func) models.Function {
	model, ok := p.models[fn]
	if !ok {
		model = p.Declared.Of(fn)
		p.models[fn] = model
	}
	return model
}

// Summary returns nil for a function whose body is not read.
func (p *packageState) Summary(fn *types.Func) *domain.Summary {
	fn = fn.Origin()
	s, ok := p.result.Summaries[fn]
	if !ok && fn.Pkg() != nil && fn.Pkg() != p.Types {
		s = p.Imports.Summary(fn)
		p.result.Summaries[fn] = s
	}
	return s
}

// qualified names a package-level object as the package at hand would.
func (p *packageState) qualified(obj types.Object) string {
	if obj.Pkg() == nil || obj.Pkg() == p.Types {
		return obj.Name()
	}
	return obj.Pkg().Name() + "." + obj.Name()
}

// Within reports whether pos lies in node.
func Within(pos token.Pos, node ast.Node) bool { return node.Pos() <= pos && pos < node.End() }
