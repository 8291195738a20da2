package endpoints

import (
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/statuslint/statuslint/internal/endpoints/machine"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// A sought call is one that sets up what is asked about, such as a route. It is of a function that has no body.
type sought func(*types.Func, *ssa.CallCommon) bool

// roots yields the functions that make up each program: first each command, and then together those with
// a sought call that no command has been seen to reach, as in a library or below a command-line framework.
func (p *Program) roots(isSought sought) iter.Seq[[]*ssa.Function] {
	return func(yield func([]*ssa.Function) bool) {
		g := p.newCallGraph(isSought)
		inCommand, isServed := map[*types.Package]bool{}, false
		for _, pkg := range p.code.Packages {
			if main := pkg.Func("main"); main != nil && main.Blocks != nil && pkg.Pkg.Name() == "main" && p.named[pkg.Pkg.Path()] {
				imported := importsOf(pkg.Pkg)
				for other := range imported {
					inCommand[other] = true
				}
				serves := slices.ContainsFunc(g.registrars, func(fn *ssa.Function) bool { return imported[machine.PackageOf(fn).Pkg] })
				if isServed = isServed || serves; serves && !yield([]*ssa.Function{pkg.Func("init"), main}) {
					return
				}
			}
		}
		// Callers go first, since they know the prefixes. What they do not reach either is run alone.
		for _, viaCallers := range []bool{true, false} {
			var roots []*ssa.Function
			for _, fn := range g.registrars {
				tops := g.tops(fn, p.code.Reached, map[*ssa.Function]bool{})
				tops = slices.DeleteFunc(tops, func(top *ssa.Function) bool {
					pkg := machine.PackageOf(top).Pkg
					if inCommand[pkg] {
						return len(g.callers[top]) == 0 && top.Signature.Recv() == nil // it is dead
					}
					return !p.named[pkg.Path()] || isServed && !gotype.IsImportable(pkg)
				})
				if !viaCallers && len(tops) > 0 {
					tops = []*ssa.Function{fn}
				}
				for _, top := range tops {
					roots = appendNew(appendNew(roots, machine.PackageOf(top).Func("init")), top)
				}
			}
			if len(roots) > 0 && !yield(roots) {
				return
			}
		}
	}
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// A callGraph tells which functions mention which.
type callGraph struct {
	callers map[*ssa.Function][]*ssa.Function
	// registrars are the functions that have a sought call.
	registrars []*ssa.Function
}

func (p *Program) newCallGraph(isSought sought) *callGraph {
	g := &callGraph{callers: map[*ssa.Function][]*ssa.Function{}}
	for _, fn := range p.code.Functions {
		for _, b := range fn.Blocks {
			for _, instr := range b.Instrs {
				for _, operand := range instr.Operands(nil) {
					if callee, ok := (*operand).(*ssa.Function); ok {
						g.callers[callee] = append(g.callers[callee], fn)
					}
				}
				if call, ok := instr.(ssa.CallInstruction); ok && foreignCallee(call.Common()) != nil && isSought(foreignCallee(call.Common()), call.Common()) {
					g.registrars = append(g.registrars, fn)
				}
			}
		}
	}
	g.registrars = slices.Compact(g.registrars)
	return g
}

// foreignCallee returns a method of an interface, or a function that has no body, or nil.
func foreignCallee(call *ssa.CallCommon) *types.Func {
	if callee := call.StaticCallee(); callee != nil && callee.Blocks == nil {
		fn, _ := callee.Object().(*types.Func)
		return fn
	}
	return call.Method
}

// setsUpRoute reports whether a call is given a path and a handler, or starts a server.
func setsUpRoute(fn *types.Func, call *ssa.CallCommon) bool {
	takes := func(is func(types.Type) bool) bool {
		return slices.ContainsFunc(call.Args, func(arg ssa.Value) bool { return is(arg.Type()) })
	}
	return startsServer(fn) || takes(isString) && (takes(isHandlerType) || routerStyle(receiverType(fn)) != noStyle)
}

// tops returns the outermost functions above fn that have not been reached.
func (g *callGraph) tops(fn *ssa.Function, reached, seen map[*ssa.Function]bool) (tops []*ssa.Function) {
	if reached[fn] || seen[fn] {
		return nil
	}
	seen[fn] = true
	for _, caller := range g.callers[fn] {
		tops = append(tops, g.tops(caller, reached, seen)...)
	}
	if tops == nil {
		return []*ssa.Function{fn}
	}
	return tops
}

// importsOf returns a package with all that it imports, directly or not.
func importsOf(pkg *types.Package) map[*types.Package]bool {
	all := map[*types.Package]bool{pkg: true}
	for queue := []*types.Package{pkg}; len(queue) > 0; queue = queue[1:] {
		for _, imported := range queue[0].Imports() {
			if !all[imported] {
				all[imported], queue = true, append(queue, imported)
			}
		}
	}
	return all
}
