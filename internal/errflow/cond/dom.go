package cond

import (
	"iter"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
)

// dominance is a block's place in the dominator tree.
type dominance struct {
	idom *Block
	// The block dominates those whose pre is in [pre, pre+size).
	pre, size int
	// frontier holds the blocks at which a path from this one meets a path that avoids it.
	frontier []*Block
	// guard is the nearest edge out of a test that every path to the block takes, or nil.
	guard *Edge
	// decided is the nearest dominator that a guard leads to, or at which nested tests meet, or nil.
	decided *Block
}

// A Loop is a cycle of the graph, however it is spelled. Code that cannot come round again, such as a return, is no part of it.
type Loop struct {
	Head *Block
	// Outer is the loop around it, or nil.
	Outer *Loop
	// Blocks holds those of inner loops too.
	Blocks []*Block
}

// arrange orders the blocks, and finds their dominators, loops and guards.
func (f *Func) arrange(entry *Block) {
	var visit func(*Block)
	visit = func(b *Block) {
		b.size = 1
		for _, e := range slices.Backward(b.Succs) {
			if e.To.size == 0 {
				visit(e.To)
			}
		}
		f.Blocks = append(f.Blocks, b)
	}
	visit(entry)
	slices.Reverse(f.Blocks)
	f.number()
	f.findDominators()
	f.findLoops()
	for _, b := range f.Blocks[1:] {
		b.guard = b.idom.guard
		entries := 0
		for _, e := range b.Preds {
			if !b.Dominates(e.From) {
				entries++
			}
			for runner := e.From; runner != b.idom && !slices.Contains(runner.frontier, b); runner = runner.idom {
				runner.frontier = append(runner.frontier, b)
			}
		}
		if i := slices.IndexFunc(b.idom.Succs, func(e *Edge) bool { return e.To == b }); entries == 1 && b.idom.Test != nil {
			b.guard = b.idom.Succs[i]
		}
		if b.decided = b.idom.decided; b.guard != b.idom.guard || b.nestedTests() != nil {
			b.decided = b
		}
	}
}

// nestedTests lists the last edge out of a test on each way to a block, if there is nothing but tests on those ways, as for the code after:
//
//	if a { if b { return } }
func (b *Block) nestedTests() (edges []*Edge) {
	if len(b.Preds) < 2 {
		return nil
	}
	for inner := range b.search(backwards, func(e *Edge) bool { return e.From != b.idom }) {
		if inner != b && len(inner.Nodes) > 0 || inner.IsLoopHead() {
			return nil
		}
	}
	if b.Closes() {
		return nil
	}
	for inner := range b.search(backwards, func(e *Edge) bool { return e.From.Test == nil }) {
		edges = append(edges, domain.Filter(inner.Preds, func(e *Edge) bool { return e.From.Test != nil })...)
	}
	return edges
}

func (f *Func) number() {
	for i, b := range f.Blocks {
		b.Index = i
	}
}

// findDominators is the algorithm of Cooper, Harvey and Kennedy.
func (f *Func) findDominators() {
	for changed := true; changed; {
		changed = false
		for _, b := range f.Blocks[1:] {
			var idom *Block
			for _, e := range b.Preds {
				if e.From.Index == 0 || e.From.idom != nil {
					idom = commonDominator(idom, e.From)
				}
			}
			changed, b.idom = changed || b.idom != idom, idom
		}
	}
	for _, b := range slices.Backward(f.Blocks[1:]) {
		b.pre = b.idom.size // for now, relative to its dominator
		b.idom.size += b.size
	}
	for _, b := range f.Blocks[1:] {
		b.pre += b.idom.pre
	}
}

func commonDominator(a, b *Block) *Block {
	for a != nil && a != b {
		if a.Index > b.Index {
			a = a.idom
		} else {
			b = b.idom
		}
	}
	return b
}

// findLoops finds the natural loops, inner ones first, and brings the blocks of each together.
func (f *Func) findLoops() {
	ranks := make([][]int, len(f.Blocks))
	for _, head := range slices.Backward(f.Blocks) {
		ranks[head.Index] = append(ranks[head.Index], head.Index)
		if !slices.ContainsFunc(head.Preds, func(e *Edge) bool { return head.Dominates(e.From) }) {
			continue
		}
		loop := &Loop{Head: head}
		for b := range head.search(backwards, func(e *Edge) bool { return head.Dominates(e.From) }) {
			loop.Blocks, ranks[b.Index] = append(loop.Blocks, b), append(ranks[b.Index], head.Index)
			if b.Loop == nil {
				b.Loop = loop
			} else if b.Loop.Outer == nil {
				b.Loop.Outer = loop
			}
		}
	}
	for _, rank := range ranks {
		slices.Reverse(rank)
	}
	slices.SortFunc(f.Blocks, func(a, b *Block) int { return slices.Compare(ranks[a.Index], ranks[b.Index]) })
	f.number()
}

// Dominates reports whether every path to another block passes b.
func (b *Block) Dominates(other *Block) bool { return b.pre <= other.pre && other.pre < b.pre+b.size }

type direction bool

const forwards, backwards direction = true, false

// search yields b, and the blocks that the accepted edges lead to from it. accept may be nil.
func (b *Block) search(way direction, accept func(*Edge) bool) iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		seen := map[*Block]bool{b: true}
		for queue := []*Block{b}; len(queue) > 0 && yield(queue[0]); queue = queue[1:] {
			edges := queue[0].Succs
			if way == backwards {
				edges = queue[0].Preds
			}
			for _, e := range edges {
				next := e.To
				if way == backwards {
					next = e.From
				}
				if !seen[next] && (accept == nil || accept(e)) {
					seen[next], queue = true, append(queue, next)
				}
			}
		}
	}
}

// Reachable returns b and the blocks that can follow it by way of the accepted edges. accept may be nil.
func (b *Block) Reachable(accept func(*Edge) bool) map[*Block]bool {
	return setOf(b.search(forwards, accept))
}

// MaxNearby bounds the blocks that a rule follows from one place, so that its work grows with the function and not with the square of that.
const MaxNearby = 128

// Nearby is [Block.Reachable] for the nearest blocks.
func (b *Block) Nearby(accept func(*Edge) bool) map[*Block]bool {
	set := map[*Block]bool{}
	for next := range b.search(forwards, accept) {
		if set[next] = true; len(set) == MaxNearby {
			break
		}
	}
	return set
}

// Since returns the blocks on the paths from an earlier block to b.
func (b *Block) Since(earlier *Block) map[*Block]bool {
	before := setOf(b.search(backwards, func(e *Edge) bool { return e.To != earlier }))
	return setOf(earlier.search(forwards, func(e *Edge) bool { return before[e.To] }))
}

func setOf(blocks iter.Seq[*Block]) map[*Block]bool {
	set := map[*Block]bool{}
	for b := range blocks {
		set[b] = true
	}
	return set
}

// Idom returns the nearest other block that dominates b, or nil for the entry.
func (b *Block) Idom() *Block { return b.idom }

// Closes reports whether all paths from [Block.Idom] meet again at b.
func (b *Block) Closes() bool {
	for inner := range b.idom.search(forwards, func(e *Edge) bool { return e.To != b }) {
		if len(inner.Succs) == 0 || slices.ContainsFunc(inner.Succs, func(e *Edge) bool { return e.To == b.idom || !b.idom.Dominates(e.To) }) {
			return false
		}
	}
	return !b.IsLoopHead()
}

// IsLoopHead reports whether each pass of a loop starts at b.
func (b *Block) IsLoopHead() bool { return b.Loop != nil && b.Loop.Head == b }

// Contains reports whether a block, which may be nil, is a part of the loop.
func (l *Loop) Contains(b *Block) bool {
	if b == nil {
		return false
	}
	for around := b.Loop; around != nil; around = around.Outer {
		if around == l {
			return true
		}
	}
	return false
}

// Exits lists the edges that leave the loop.
func (l *Loop) Exits() (exits []*Edge) {
	for _, b := range l.Blocks {
		for _, e := range b.Succs {
			if !l.Contains(e.To) {
				exits = append(exits, e)
			}
		}
	}
	return exits
}

// LeavesLoop reports whether the edge leaves the innermost loop that it starts in.
func (e *Edge) LeavesLoop() bool { return e.From.Loop != nil && !e.From.Loop.Contains(e.To) }
