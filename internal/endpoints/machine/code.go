package machine

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"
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
	// Packages are the program's own, and Unread names those of them whose bodies could not be read.
	Packages []*ssa.Package
	Unread   []string
	// Functions are those that have a body, in the order of the source.
	Functions []*ssa.Function
	// Reached holds the functions that have been run.
	Reached map[*ssa.Function]bool

	isRead map[*ssa.Package]bool
	plans  map[*ssa.Function]*plan
	// converted holds the types that go into each of the program's own interfaces.
	converted typeutil.Map
}

// Build makes the code of some packages. Of their other imports it has the types alone.
func Build(fset *token.FileSet, packages []Package) *Code {
	c := &Code{
		Program: ssa.NewProgram(fset, ssa.InstantiateGenerics),
		Reached: map[*ssa.Function]bool{}, isRead: map[*ssa.Package]bool{}, plans: map[*ssa.Function]*plan{},
	}
	for _, p := range packages {
		pkg := c.Program.CreatePackage(p.Types, p.Files, p.Info, true)
		c.Packages, c.isRead[pkg] = append(c.Packages, pkg), true
	}
	for _, p := range packages {
		c.addImports(p.Types)
	}
	for i, pkg := range c.Packages {
		if !build(pkg) {
			// What is half built would hold up the packages that share it.
			packages = slices.Clone(packages)
			packages[i].Files, packages[i].Info = nil, nil
			c = Build(fset, packages)
			c.Unread = append(c.Unread, pkg.Pkg.Path())
			return c
		}
	}
	positions := map[*ssa.Function]token.Position{}
	for fn := range ssautil.AllFunctions(c.Program) {
		if fn.Blocks != nil && c.isRead[PackageOf(fn)] && (fn.TypeParams().Len() == 0 || len(fn.TypeArgs()) > 0) {
			c.Functions, positions[fn] = append(c.Functions, fn), fset.Position(fn.Pos())
		}
	}
	slices.SortFunc(c.Functions, func(a, b *ssa.Function) int {
		from, to := positions[a], positions[b]
		if order := cmp.Or(cmp.Compare(from.Filename, to.Filename), from.Offset-to.Offset); order != 0 {
			return order
		}
		return cmp.Compare(a.String(), b.String())
	})
	for _, fn := range c.Functions {
		c.noteConversions(fn)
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

// build reports whether it has worked. The builder panics on some code that has errors.
func build(pkg *ssa.Package) (ok bool) {
	defer func() { ok = recover() == nil }()
	pkg.Build()
	return true
}

// IsRead reports whether the bodies of a package are read.
func (c *Code) IsRead(pkg *ssa.Package) bool { return c.isRead[pkg] }

func (c *Code) planOf(fn *ssa.Function) *plan {
	if c.plans[fn] == nil {
		c.plans[fn] = newPlan(fn)
	}
	return c.plans[fn]
}

func (c *Code) isOwnInterface(t types.Type) bool {
	named := gotype.Named(t)
	return named != nil && c.isRead[c.Program.Package(named.Obj().Pkg())]
}

// noteConversions records the types that a function puts into the program's own interfaces.
func (c *Code) noteConversions(fn *ssa.Function) {
	for _, b := range fn.Blocks {
		for _, instr := range b.Instrs {
			switch instr := instr.(type) {
			case *ssa.MakeInterface, *ssa.ChangeInterface:
				from, to := (*instr.Operands(nil)[0]).Type(), instr.(ssa.Value).Type()
				known, _ := c.converted.At(to).([]types.Type)
				if c.isOwnInterface(to) && !slices.ContainsFunc(known, func(t types.Type) bool { return types.Identical(t, from) }) {
					c.converted.Set(to, append(known, from))
				}
			}
		}
	}
}

// implementers lists the types that are put into one of the program's own interfaces. Failing that, it lists those of its own that fit.
func (c *Code) implementers(t types.Type) []types.Type {
	if !c.isOwnInterface(t) {
		return nil
	}
	all, _ := c.converted.At(t).([]types.Type)
	if all != nil && !slices.ContainsFunc(all, func(from types.Type) bool { return types.IsInterface(from) && c.isOwnInterface(from) }) {
		return all
	}
	all = slices.DeleteFunc(slices.Clone(all), c.isOwnInterface)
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
	c.converted.Set(t, all)
	return all
}

// PackageOf returns the package of a function. It also covers the instances of generic functions, and the wrappers of methods.
func PackageOf(fn *ssa.Function) *ssa.Package {
	switch {
	case fn.Parent() != nil:
		return PackageOf(fn.Parent())
	case fn.Pkg == nil && fn.Object() != nil:
		return fn.Prog.Package(fn.Object().Pkg())
	}
	return fn.Pkg
}
