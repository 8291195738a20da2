package cond

import (
	"go/ast"
	"slices"
)

// This file tells what a function does with the result of a call, a receive or a pass of a loop.

// Checks reports whether the edge leads to code of its own for the case that the result at a node is empty or short.
//
//	if text == "" {
//	if len(results) < len(items) {
func (e *Edge) Checks(result ast.Node) bool {
	isLimit := func(t *Term) bool { return !t.IsLength() && t.Op != Const }
	isShort := func(f Fact) bool {
		isCount := (f.Op == Equal || f.Op == Less) && slices.ContainsFunc(f.Args, (*Term).IsLength) && !slices.ContainsFunc(f.Args, isLimit)
		return (f.Zero() != nil || isCount) && !f.IsAboutError() && f.IsMadeFrom(result)
	}
	isThere := func(f Fact) bool { return f.NonZero() != nil && f.NonZero().IsMadeFrom(result) }
	return e.Guards(e.To) && e.Fact().HasAtom(isShort) && !e.From.Knows(isThere)
}

// IsMadeFrom reports whether the term is computed from what a call, a receive or a loop gives besides its error.
func (t *Term) IsMadeFrom(node ast.Node) bool {
	for part := range t.Parts(func(t *Term) bool { return t.Kind != Error || t.Op == Call }) {
		if part.node == node && part.Kind != Error || part.Op == Filled && part.Args[0].Plain().node == node {
			return true
		}
	}
	return false
}

// IsChecked is a quick [Edge.Checks] of all tests, which sees only those of a call's result itself.
func (f *Func) IsChecked(call ast.Node) bool {
	if f.checked == nil {
		f.checked = map[ast.Node]bool{}
		for e := range f.Tests() {
			for atom := range e.Fact().Atoms() {
				if x := atom.Zero(); x != nil && x.Kind != Error && e.Guards(e.To) {
					f.checked[x.Callee().node] = true
				}
			}
		}
	}
	return f.checked[call]
}
