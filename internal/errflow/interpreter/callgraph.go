package interpreter

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// A declaration is a node of the package's reference graph: a function, or the
// initialiser of package-level variables.
type declaration struct {
	syntax ast.Node    // *ast.FuncDecl or *ast.ValueSpec
	fn     *types.Func // nil for an initialiser
	// needs are the declarations that it refers to.
	needs, neededBy []*declaration

	// index, lowest and onStack are the state of Tarjan's algorithm.
	index, lowest int
	onStack       bool
	isStale       bool
}

// declarations builds the reference graph, in source order.
func (p *packageState) declarations() (all []*declaration) {
	byObject := map[types.Object]*declaration{}
	add := func(syntax ast.Node, names ...*ast.Ident) {
		d := &declaration{syntax: syntax}
		for _, name := range names {
			byObject[p.Info.Defs[name]] = d
			d.fn, _ = p.Info.Defs[name].(*types.Func)
		}
		all = append(all, d)
	}
	for _, file := range p.Files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.VAR {
				for _, spec := range decl.Specs {
					if spec := spec.(*ast.ValueSpec); len(spec.Values) > 0 {
						add(spec, spec.Names...)
					}
				}
			}
		}
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil && p.Info.Defs[decl.Name] != nil {
				add(decl, decl.Name)
			}
		}
		p.survey(file)
	}
	for _, d := range all {
		d.needs = p.references(d.syntax, byObject)
		for _, needed := range d.needs {
			needed.neededBy = append(needed.neededBy, d)
		}
	}
	return all
}

var abstract = &domain.Summary{Abstract: true}

// survey finds the methods of a file's interfaces, and the package-level variables that it assigns.
func (p *packageState) survey(file *ast.File) {
	// A fake in a test would make the package and its test variant differ.
	isTest := p.InTest(file)
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if !isTest {
				p.noteUnpacking(n)
			}
		case *ast.InterfaceType:
			for _, method := range n.Methods.List {
				for _, name := range method.Names {
					if fn, ok := p.Info.Defs[name].(*types.Func); ok {
						p.result.Summaries[fn] = abstract
					}
				}
			}
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				if v := gotype.GlobalVariable(p.Info, target); v != nil && !isTest {
					p.reassigned[v] = true
				}
			}
		}
	}
}

func (p *packageState) references(syntax ast.Node, byObject map[types.Object]*declaration) (needs []*declaration) {
	seen := map[*declaration]bool{}
	for n := range ast.Preorder(syntax) {
		id, ok := n.(*ast.Ident)
		if !ok || p.Info.Uses[id] == nil || p.Info.Uses[id].Pkg() != p.Types {
			continue
		}
		obj := p.Info.Uses[id]
		if fn, ok := obj.(*types.Func); ok {
			obj = fn.Origin()
		}
		for _, needed := range append(tellingMethods(obj), obj) {
			if d := byObject[needed]; d != nil && !seen[d] {
				seen[d] = true
				needs = append(needs, d)
			}
		}
	}
	return needs
}

// components returns the strongly connected components, each after those that it needs.
func (p *packageState) components() (components [][]*declaration) {
	var stack []*declaration
	var visit func(*declaration)
	count := 0
	visit = func(d *declaration) {
		count++
		d.index, d.lowest, d.onStack = count, count, true
		base := len(stack)
		stack = append(stack, d)
		for _, needed := range d.needs {
			if needed.index == 0 {
				visit(needed)
			}
			if needed.onStack {
				d.lowest = min(d.lowest, needed.lowest)
			}
		}
		if d.lowest == d.index {
			var component []*declaration
			for i := len(stack) - 1; i >= base; i-- {
				stack[i].onStack = false
				component = append(component, stack[i])
			}
			components, stack = append(components, component), stack[:base]
		}
	}
	for _, d := range p.declarations() {
		if d.index == 0 {
			visit(d)
		}
	}
	return components
}
