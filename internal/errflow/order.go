package errflow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A declaration is a node of the package's reference graph: a function, a
// package-level variable's initialiser, or an interface's method.
type declaration struct {
	syntax ast.Node    // *ast.FuncDecl, *ast.ValueSpec, or the name of an interface's method
	fn     *types.Func // nil for an initialiser
	// needs are the declarations that it refers to, or that implement it.
	needs, neededBy []*declaration

	index, lowest int
	onStack       bool
	isStale       bool
}

// declarations builds the reference graph, in source order.
func (p *program) declarations() (all []*declaration) {
	byObject := map[types.Object]*declaration{}
	methods := map[string][]*declaration{}
	add := func(syntax ast.Node, names ...*ast.Ident) *declaration {
		d := &declaration{syntax: syntax}
		for _, name := range names {
			byObject[p.info.Defs[name]] = d
			d.fn, _ = p.info.Defs[name].(*types.Func)
		}
		all = append(all, d)
		return d
	}
	for _, file := range p.pass.Files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.VAR {
				for _, spec := range decl.Specs {
					if spec := spec.(*ast.ValueSpec); len(spec.Values) > 0 {
						add(spec, spec.Names...)
					}
				}
			}
		}
		// A fake in a test would make the package and its test variant differ.
		isTest := p.inTest(file)
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncDecl:
				if _, ok := p.info.Defs[n.Name].(*types.Func); ok && n.Body != nil {
					if d := add(n, n.Name); n.Recv != nil && !isTest {
						methods[n.Name.Name] = append(methods[n.Name.Name], d)
					}
				}
			case *ast.InterfaceType:
				for _, method := range n.Methods.List {
					if len(method.Names) == 1 && p.info.Defs[method.Names[0]] != nil {
						add(method.Names[0], method.Names[0])
					}
				}
			case *ast.AssignStmt:
				for _, target := range n.Lhs {
					if id, ok := target.(*ast.Ident); ok && !isTest {
						if v, ok := p.info.Uses[id].(*types.Var); ok && isGlobal(v) {
							p.reassigned[v] = true
						}
					}
				}
			}
			return true
		})
	}
	writers := map[*types.Var][]*declaration{}
	for _, d := range all {
		for _, field := range p.functionFieldsSetIn(d.syntax) {
			writers[field] = append(writers[field], d)
		}
	}
	for _, d := range all {
		if name, ok := d.syntax.(*ast.Ident); ok {
			d.needs = filter(methods[name.Name], func(m *declaration) bool { return implements(m.fn, d.fn) })
		} else {
			d.needs = p.references(d.syntax, byObject, writers)
		}
		for _, needed := range d.needs {
			needed.neededBy = append(needed.neededBy, d)
		}
	}
	return all
}

func implements(method, abstract *types.Func) bool {
	iface, _ := abstract.Signature().Recv().Type().Underlying().(*types.Interface)
	receiver := namedOf(method.Signature().Recv().Type())
	return iface != nil && receiver != nil && receiver.TypeParams() == nil && types.Implements(types.NewPointer(receiver), iface)
}

func (p *program) references(syntax ast.Node, byObject map[types.Object]*declaration, writers map[*types.Var][]*declaration) (needs []*declaration) {
	seen := map[*declaration]bool{}
	for n := range ast.Preorder(syntax) {
		id, ok := n.(*ast.Ident)
		if !ok || p.info.Uses[id] == nil {
			continue
		}
		obj := p.info.Uses[id]
		if fn, ok := obj.(*types.Func); ok {
			obj = fn.Origin()
		}
		field, _ := obj.(*types.Var)
		for _, d := range append(slices.Clip(writers[field]), byObject[obj]) {
			if d != nil && !seen[d] {
				seen[d] = true
				needs = append(needs, d)
			}
		}
	}
	return needs
}

// functionFieldsSetIn lists the fields for which [program.functionField] holds and that syntax sets.
func (p *program) functionFieldsSetIn(syntax ast.Node) (fields []*types.Var) {
	for n := range ast.Preorder(syntax) {
		var targets []ast.Expr
		switch n := n.(type) {
		case *ast.KeyValueExpr:
			targets = []ast.Expr{n.Key}
		case *ast.AssignStmt:
			targets = n.Lhs
		}
		for _, target := range targets {
			if field := p.functionField(target); field != nil {
				fields = append(fields, field)
			}
		}
	}
	return fields
}

// functionField returns the field that target sets, if it holds a function that
// only this package can set. That is the usual seam for tests, whose fakes do not count.
func (p *program) functionField(target ast.Expr) *types.Var {
	if selector, ok := target.(*ast.SelectorExpr); ok {
		target = selector.Sel
	}
	id, _ := target.(*ast.Ident)
	field, ok := p.info.Uses[id].(*types.Var)
	if !ok || !field.IsField() || field.Exported() || !producesErrors(field.Type()) || p.inTest(target) {
		return nil
	}
	return field
}

// components returns the strongly connected components, each after those that it needs.
func (p *program) components() (components [][]*declaration) {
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
