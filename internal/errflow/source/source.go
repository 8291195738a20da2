// Package source is the package under analysis, as every later layer sees it: its syntax,
// its types, and what is known of the functions that it calls.
package source

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"
	"sync"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// A Package is a type-checked package. It remembers what it looks up, so only one goroutine may use it, but for Model and Summary.
type Package struct {
	Fset      *token.FileSet
	Files     []*ast.File
	Types     *types.Package
	Info      *types.Info
	Closeness domain.Closeness
	Declared  models.Declarations
	// Summary returns nil for a function whose body is not read.
	Summary func(*types.Func) *domain.Summary
	// SDKError names the error with an HTTP code that a call into a package can fail with, or is "".
	SDKError func(*types.Package) string

	// mu guards models.
	mu        sync.Mutex
	models    map[*types.Func]models.Function
	constants map[string]bool
}

// Model returns the model of a function, which may be nil.
func (p *Package) Model(fn *types.Func) models.Function {
	p.mu.Lock()
	defer p.mu.Unlock()
	model, ok := p.models[fn]
	if !ok {
		if p.models == nil {
			p.models = map[*types.Func]models.Function{}
		}
		model = p.Declared.Of(fn)
		p.models[fn] = model
	}
	return model
}

// HasConstant reports whether the package spells a string anywhere.
func (p *Package) HasConstant(text string) bool {
	if p.constants == nil {
		p.constants = map[string]bool{}
		for _, typeAndValue := range p.Info.Types {
			if c := typeAndValue.Value; c != nil && c.Kind() == constant.String {
				p.constants[constant.StringVal(c)] = true
			}
		}
	}
	return p.constants[text]
}

// InTest reports whether node lies in a test file.
func (p *Package) InTest(node ast.Node) bool {
	return strings.HasSuffix(p.Fset.File(node.Pos()).Name(), "_test.go")
}

// LocalVariable returns the variable of a function that expr names, or nil.
func (p *Package) LocalVariable(expr ast.Expr) *types.Var {
	id, _ := ast.Unparen(expr).(*ast.Ident)
	if v, ok := p.Info.ObjectOf(id).(*types.Var); ok && !v.IsField() && !gotype.IsGlobal(v) {
		return v
	}
	return nil
}

// Qualified names a package-level object as this package would.
func (p *Package) Qualified(obj types.Object) string {
	if obj.Pkg() == nil || obj.Pkg() == p.Types {
		return obj.Name()
	}
	return obj.Pkg().Name() + "." + obj.Name()
}

// Step makes a step of a trail at node.
func (p *Package) Step(node ast.Node, note string) domain.Step { return NewStep(p.Fset, node, note) }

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

// MadeAt returns the syntax that makes an error, or nil if it lies in another package.
func MadeAt(o *domain.Origin) ast.Node {
	if len(o.Trail) == 0 {
		return nil
	}
	return NodeOf(o.Trail[0])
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

// Within reports whether pos lies in node.
func Within(pos token.Pos, node ast.Node) bool { return node.Pos() <= pos && pos < node.End() }
