// Package callgraph orders the declarations of a package, so that each comes after those that it refers to.
package callgraph

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// A Declaration is a function, or the initialiser of package-level variables.
type Declaration struct {
	Syntax ast.Node    // *ast.FuncDecl or *ast.ValueSpec
	Func   *types.Func // nil for an initialiser
	// Users are the declarations that refer to it.
	Users []*Declaration

	name  string
	needs []*Declaration
	// index, lowest and onStack are the state of Tarjan's algorithm.
	index, lowest int
	onStack       bool
}

// Components returns the cycles of references and the single declarations, each after those that it needs.
// The order within a cycle does not depend on that of the declarations or the files.
func Components(files []*ast.File, pkg *types.Package, info *types.Info) (components [][]*Declaration) {
	var stack []*Declaration
	var visit func(*Declaration)
	count := 0
	visit = func(d *Declaration) {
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
			components, stack = append(components, ordered(stack[base:])), stack[:base]
		}
	}
	for _, d := range declarations(files, pkg, info) {
		if d.index == 0 {
			visit(d)
		}
	}
	return components
}

// ordered takes a component off the stack, and lists callees first, as seen from the first name.
func ordered(members []*Declaration) (component []*Declaration) {
	var visit func(*Declaration)
	visit = func(d *Declaration) {
		d.onStack = false
		for _, needed := range d.needs {
			if needed.onStack {
				visit(needed)
			}
		}
		component = append(component, d)
	}
	visit(slices.MinFunc(members, func(a, b *Declaration) int { return strings.Compare(a.name, b.name) }))
	return component
}

func declarations(files []*ast.File, pkg *types.Package, info *types.Info) (all []*Declaration) {
	byObject := map[types.Object]*Declaration{}
	add := func(syntax ast.Node, names ...*ast.Ident) {
		d := &Declaration{Syntax: syntax, name: names[0].Name}
		for _, name := range names {
			byObject[info.Defs[name]] = d
		}
		if d.Func, _ = info.Defs[names[0]].(*types.Func); d.Func != nil {
			d.name = d.Func.FullName()
		}
		all = append(all, d)
	}
	for _, file := range files {
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					if spec, ok := spec.(*ast.ValueSpec); ok && decl.Tok == token.VAR && len(spec.Values) > 0 {
						add(spec, spec.Names...)
					}
				}
			case *ast.FuncDecl:
				if decl.Body != nil && info.Defs[decl.Name] != nil {
					add(decl, decl.Name)
				}
			}
		}
	}
	methods := map[*types.TypeName][]types.Object{}
	for _, d := range all {
		for _, obj := range references(d.Syntax, pkg, info, methods) {
			if needed := byObject[obj]; needed != nil && (len(needed.Users) == 0 || needed.Users[len(needed.Users)-1] != d) {
				d.needs, needed.Users = append(d.needs, needed), append(needed.Users, d)
			}
		}
	}
	return all
}

// references lists what a declaration names in its package. A type stands for the methods that tell what its literals are, which methods remembers.
func references(syntax ast.Node, pkg *types.Package, info *types.Info, methods map[*types.TypeName][]types.Object) (objects []types.Object) {
	for n := range ast.Preorder(syntax) {
		id, ok := n.(*ast.Ident)
		if !ok || info.Uses[id] == nil || info.Uses[id].Pkg() != pkg {
			continue
		}
		switch obj := info.Uses[id].(type) {
		case *types.Var:
			objects = append(objects, obj)
		case *types.Func:
			objects = append(objects, obj.Origin())
		case *types.TypeName:
			if _, known := methods[obj]; !known {
				methods[obj] = errorMethods(obj.Type())
			}
			objects = append(objects, methods[obj]...)
		}
	}
	return objects
}

func errorMethods(t types.Type) (methods []types.Object) {
	for _, name := range []string{"Unwrap", "As", "Error"} {
		if method := gotype.Method(t, name); method != nil {
			methods = append(methods, method.Origin())
		}
	}
	return methods
}
