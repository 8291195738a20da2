package machine

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// A Package is a type-checked package whose bodies are read.
type Package struct {
	Types *types.Package
	Files []*ast.File
	Info  *types.Info
}

// Code is the SSA form of some packages. Several machines can run it, one at a time.
type Code struct {
	Program *ssa.Program
	// Packages are those whose bodies are read, and Unread those for which that failed.
	Packages, Unread []*ssa.Package
	// Reached holds the functions that have been run.
	Reached map[*ssa.Function]bool

	isRead map[*ssa.Package]bool
	plans  map[*ssa.Function]*plan
	// concrete caches the types that implement an interface.
	concrete typeutil.Map
}

// Build makes the code of some packages. Of their other imports it has the types alone.
func Build(fset *token.FileSet, packages []Package) *Code {
	c := &Code{
		Program: ssa.NewProgram(fset, ssa.InstantiateGenerics),
		Reached: map[*ssa.Function]bool{}, isRead: map[*ssa.Package]bool{}, plans: map[*ssa.Function]*plan{},
	}
	var own []*ssa.Package
	for _, p := range packages {
		own = append(own, c.Program.CreatePackage(p.Types, p.Files, p.Info, true))
	}
	for _, p := range packages {
		c.addImports(p.Types)
	}
	for _, pkg := range own {
		if c.isRead[pkg] = build(pkg); c.isRead[pkg] {
			c.Packages = append(c.Packages, pkg)
		} else {
			c.Unread = append(c.Unread, pkg)
		}
	}
	return c
}

func (c *Code) addImports(pkg *types.Package) {
	for _, imported := range pkg.Imports() {
		if c.Program.Package(imported) == nil {
			c.Program.CreatePackage(imported, nil, nil, true)
			c.addImports(imported)
		}
	}
}

// build reports whether it has worked. The builder panics on an expression that has no type, as with cgo.
func build(pkg *ssa.Package) (ok bool) {
	defer func() { ok = recover() == nil }()
	pkg.Build()
	return true
}

// IsRead reports whether the bodies of a package are read.
func (c *Code) IsRead(pkg *ssa.Package) bool { return c.isRead[pkg] }

// IsFollowed reports whether a call of a function runs its body.
func (c *Code) IsFollowed(fn *ssa.Function) bool {
	return len(fn.Blocks) > 0 && !slices.Contains(c.Unread, fn.Pkg)
}

func (c *Code) planOf(fn *ssa.Function) *plan {
	if c.plans[fn] == nil {
		c.plans[fn] = newPlan(fn)
	}
	return c.plans[fn]
}

// implementers lists the program's types that implement one of its own interfaces.
func (c *Code) implementers(t types.Type) []types.Type {
	if named := gotype.Named(t); named == nil || !c.isRead[c.Program.Package(named.Obj().Pkg())] {
		return nil
	}
	all, ok := c.concrete.At(t).([]types.Type)
	if ok {
		return all
	}
	for _, pkg := range c.Packages {
		for _, name := range pkg.Pkg.Scope().Names() {
			named, _ := pkg.Pkg.Scope().Lookup(name).Type().(*types.Named)
			if pkg.Type(name) == nil || named == nil || named.TypeParams() != nil || types.IsInterface(named) {
				continue
			}
			if pointer := types.NewPointer(named); types.AssignableTo(pointer, t) {
				all = append(all, pointer)
			}
		}
	}
	c.concrete.Set(t, all)
	return all
}
