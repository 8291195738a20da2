package cond

import (
	"go/ast"
	"go/types"
	"iter"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// maxGuards bounds the guards of a block that are looked at. They are the nearest.
const maxGuards = 32

// Guards yields the edges out of tests that every path to the block takes, the nearest first.
// The rest of a function after "if c { return }" has a guard, as an else would.
func (b *Block) Guards() iter.Seq[*Edge] {
	return func(yield func(*Edge) bool) {
		for e, n := b.guard, 0; e != nil && n < maxGuards && yield(e); e, n = e.From.guard, n+1 {
		}
	}
}

// Reasons yields the guards with the block that each leads to, and among them the edges on which a failure skips nested tests.
// So the code after "if err == nil { if ok { return } }" has a reason, as that after "if err == nil && ok { return }" has.
func (b *Block) Reasons() iter.Seq2[*Edge, *Block] {
	return func(yield func(*Edge, *Block) bool) {
		for to, n := b.decided, 0; to != nil && n < maxGuards; to, n = to.idom.decided, n+1 {
			edges := []*Edge{to.guard}
			if to.guard == to.idom.guard {
				edges = domain.Filter(to.nestedTests(), func(e *Edge) bool { return e.Fact().Admits() != nil })
			}
			if len(edges) > 0 && !yield(edges[0], to) {
				return
			}
		}
	}
}

// guards yields the edge itself if it comes out of a test, and then the guards before it.
func (e *Edge) guards() iter.Seq[*Edge] {
	if e.From.Test == nil {
		return e.From.Guards()
	}
	return (&Block{dominance: dominance{guard: e}}).Guards()
}

// Guards reports whether every path to a block takes the edge.
func (e *Edge) Guards(b *Block) bool { return e.To.guard == e && e.To.Dominates(b) }

// Knows reports whether any of the block's guards shows something.
func (b *Block) Knows(shows func(Fact) bool) bool {
	for e := range b.Guards() {
		if e.Fact().Implies(shows) {
			return true
		}
	}
	return false
}

// IsZero reports whether a term is sure to be nil or empty in the block.
func (b *Block) IsZero(t *Term) bool { return b.Proves(t, (*Term).IsZero, showing(Fact.Zero)) }

// IsNonZero reports whether a term is sure not to be nil or empty in the block.
func (b *Block) IsNonZero(t *Term) bool { return b.Proves(t, b.Func.isMade, showing(Fact.NonZero)) }

func showing(subject func(Fact) *Term) func(*Edge, *Term) bool {
	return func(e *Edge, t *Term) bool {
		return e.Fact().Implies(func(f Fact) bool { return subject(f) != nil && subject(f).Is(t) })
	}
}

// Proves reports whether a term has a property in the block: by itself, by a guard, or on each path to its merge.
func (b *Block) Proves(t *Term, has func(*Term) bool, shows func(*Edge, *Term) bool) bool {
	var holds func(*Term, iter.Seq[*Edge], int) bool
	holds = func(t *Term, guards iter.Seq[*Edge], merges int) bool {
		for e := range guards {
			if shows(e, t) {
				return true
			}
		}
		if t.Op != Merge || merges == 0 {
			return has(t)
		}
		for i, value := range t.Args {
			if value != t && !holds(value, t.block.Preds[i].guards(), merges-1) {
				return false
			}
		}
		return true
	}
	return has(t) || holds(t, b.Guards(), maxFlags)
}

// isMade reports whether an error is there by its form: a literal, a sentinel, or the result of a function that always gives one.
func (f *Func) isMade(t *Term) bool {
	if t.Op == Literal || t.Op == Global && t.Kind == Error {
		return true
	}
	call, ok := t.node.(*ast.CallExpr)
	if !ok || t.Op != Call && t.Op != Result {
		return false
	}
	fn, ok := typeutil.Callee(f.pkg.Info, call).(*types.Func)
	if !ok || t.Callee().Model.Role.MakesError() {
		return ok
	}
	s := f.pkg.Summary(fn)
	return s != nil && t.Kind == Error && t.Index < len(s.Results) && s.Results[t.Index].Nil == domain.NotNil
}

// EndedContext returns a context that the block's guards show to have ended, or nil.
func (b *Block) EndedContext() (context *Term) {
	if b.Knows(func(f Fact) bool { context = f.Ended(); return context != nil }) {
		return context
	}
	return nil
}

// IsCancelled reports whether the block's guards show that a context has ended, or that an error is a context's.
func (b *Block) IsCancelled() bool {
	return b.Knows(func(f Fact) bool {
		_, target, ok := f.Match()
		return f.Ended() != nil || ok && target.Op == Global && strings.HasPrefix(target.Value, "context.")
	})
}

// CanSucceed reports whether a return that may have no error can follow.
func (b *Block) CanSucceed() bool {
	f := b.Func
	result := gotype.ErrorIndex(f.Signature.Results())
	if result < 0 {
		return true
	}
	if f.canSucceed == nil {
		f.canSucceed = make([]bool, len(f.Blocks))
		for _, exit := range f.Blocks {
			if stmt := exit.Return(); stmt != nil && !exit.fails(f.Returned(stmt, result)) {
				for before := range exit.search(backwards, func(e *Edge) bool { return !f.canSucceed[e.From.Index] }) {
					f.canSucceed[before.Index] = true
				}
			}
		}
	}
	return f.canSucceed[b.Index]
}

// fails reports whether a returned error is sure to be there, or is what a call makes of one that is, as translate(err) is.
func (b *Block) fails(err *Term) bool {
	call := err.Callee()
	return b.IsNonZero(err) || call.Op == Call && slices.ContainsFunc(call.Args, func(arg *Term) bool { return arg.Kind == Error && b.IsNonZero(arg) })
}

// IsFork reports whether the code on this edge never meets the code on the test's others, as when one of them returns.
func (e *Edge) IsFork() bool {
	return e.StaysApart() || !slices.ContainsFunc(e.Others(), func(other *Edge) bool { return !other.StaysApart() })
}

// StaysApart reports whether all code that follows the edge can be reached by it alone.
func (e *Edge) StaysApart() bool { return e.To.guard == e && e.To.StaysApart() }

// StaysApart reports whether all code that follows the block can be reached by way of it alone.
func (b *Block) StaysApart() bool {
	return !slices.ContainsFunc(b.frontier, func(other *Block) bool { return other != b })
}

// Others lists the other edges out of the same test.
func (e *Edge) Others() []*Edge { return slices.Delete(slices.Clone(e.From.Succs), e.Index, e.Index+1) }

// Causes lists the guards that decided that control gets to the block, the nearest first. It leaves out
// the checks that were merely passed on the way:
//
//	if err != nil { return err }     // passed
//	if cached { return old, nil }    // passed
//	if strict {                      // a cause
//		if name == "" { … }          // a cause
//	}
//
// After a loop, the tests that could have left it earlier are causes too.
func (b *Block) Causes() (causes []*Edge) {
	causes = b.merged()
	for e := range b.Guards() {
		otherCanSucceed := slices.ContainsFunc(e.Others(), func(other *Edge) bool { return other.To.CanSucceed() })
		if e.IsFork() && e.To.CanSucceed() && (e != b.guard || !otherCanSucceed) && !e.Fact().Implies(Fact.IsFailure) {
			continue
		}
		causes = append(causes, e)
		if !e.LeavesLoop() || e.To.CanSucceed() {
			continue
		}
		for _, exit := range e.From.Loop.Exits() {
			if exit.To.CanSucceed() && len(exit.From.Succs) == 2 && !exit.From.Dominates(e.From) {
				causes = append(causes, exit.From.Succs[1-exit.Index])
			}
		}
	}
	return causes
}

// merged lists the tests on several ways that meet in a block which is sure to fail, as after "goto fail". None of them is a guard.
func (b *Block) merged() (tests []*Edge) {
	for ; b.idom != nil && b.guard == b.idom.guard && !b.CanSucceed(); b = b.idom {
		if len(b.Preds) > 1 && b.idom.CanSucceed() {
			between := b.Since(b.idom)
			tests = domain.Filter(TestsIn(between), func(e *Edge) bool { return between[e.To] && e.From != b })
			slices.Reverse(tests)
		}
	}
	return tests
}

// Tests yields the edges out of the function's tests.
func (f *Func) Tests() iter.Seq[*Edge] {
	return func(yield func(*Edge) bool) {
		for _, b := range f.Blocks {
			for _, e := range b.Succs {
				if b.Test != nil && !yield(e) {
					return
				}
			}
		}
	}
}

// Node is the syntax of the test that an edge comes out of.
func (e *Edge) Node() ast.Node {
	if e.comm != nil {
		return e.comm
	}
	return e.From.Test
}

// Precedes reports whether the code at one node of the function comes before that at another, within one pass of any loop.
func (f *Func) Precedes(a, b ast.Node) bool {
	x, y := f.BlockAt(a.Pos()), f.BlockAt(b.Pos())
	return x != nil && y != nil && (x.Index < y.Index || x == y && a.End() <= b.Pos())
}

// TestsIn lists the edges out of the tests of some blocks, in the order of those.
func TestsIn(blocks map[*Block]bool) (edges []*Edge) {
	for _, b := range slices.SortedFunc(maps.Keys(blocks), func(a, b *Block) int { return a.Index - b.Index }) {
		if b.Test != nil {
			edges = append(edges, b.Succs...)
		}
	}
	return edges
}
