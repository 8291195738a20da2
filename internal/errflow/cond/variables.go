package cond

import (
	"go/ast"
	"go/token"
	"go/types"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// A history works out what one place holds, as the construction of SSA form does.
type history struct {
	place
	f  *Func
	of types.Type
	// defs holds the assignments that bear on it, and merges the blocks at which they meet.
	defs   map[*Block][]*def
	merges map[*Block]bool
	// values holds what it is at the start of a block, or after a def.
	values map[any]*Term
}

// Variable returns what a local variable holds at a position.
func (f *Func) Variable(v *types.Var, pos token.Pos) *Term {
	return f.valueAt(place{Var: v}, v.Type(), pos)
}

func (f *Func) valueAt(p place, of types.Type, pos token.Pos) *Term {
	b := f.BlockAt(pos)
	if b == nil {
		return new(Term).typed(of)
	}
	value := f.historyOf(p, of).before(b, pos)
	if f.isShared(p.Var) {
		return (&Term{Op: Shared, Name: p.Name(), Args: []*Term{value}}).typed(of)
	}
	return value
}

// Reaching lists the targets of the assignments that a read of a variable may see, with nil for what it holds
// when the function starts. It returns none if they are not all in the nearest blocks.
func (f *Func) Reaching(v *types.Var, pos token.Pos) (targets []ast.Expr) {
	h, seen := f.historyOf(place{Var: v}, v.Type()), map[*Block]bool{}
	var lookBack func(b *Block, before token.Pos)
	lookBack = func(b *Block, before token.Pos) {
		for _, d := range slices.Backward(h.defs[b][:h.doneAt(b, before)]) {
			if d.path == "" {
				targets = append(targets, d.target)
				return
			}
		}
		if b == f.Blocks[0] {
			targets = append(targets, nil)
		}
		for _, e := range b.Preds {
			if !seen[e.From] && len(seen) < MaxNearby {
				seen[e.From] = true
				lookBack(e.From, math.MaxInt)
			}
		}
	}
	if b := f.BlockAt(pos); b != nil {
		lookBack(b, pos)
	}
	if len(seen) == MaxNearby {
		return nil
	}
	return targets
}

func (f *Func) isShared(v *types.Var) bool {
	return f.about(v).isShared || f.Outer != nil && !source.Within(v.Pos(), f.Syntax) && f.Outer.isShared(v)
}

func (f *Func) historyOf(p place, of types.Type) *history {
	if h := f.indexed().places[p]; h != nil {
		return h
	}
	h := &history{place: p, f: f, of: of, defs: map[*Block][]*def{}, merges: map[*Block]bool{}, values: map[any]*Term{}}
	f.index.places[p] = h
	var queue []*Block
	for _, d := range f.about(p.Var).defs {
		if covers(d.path, p.path) || covers(p.path, d.path) {
			h.defs[d.block], queue = append(h.defs[d.block], d), append(queue, d.block)
		}
	}
	for _, defs := range h.defs {
		slices.SortStableFunc(defs, func(a, b *def) int { return int(a.end - b.end) })
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, b := range queue[0].frontier {
			if !h.merges[b] {
				h.merges[b], queue = true, append(queue, b)
			}
		}
	}
	return h
}

// covers reports whether a path is another, or leads to it.
func covers(outer, inner string) bool { return outer == inner || strings.HasPrefix(inner, outer+".") }

func (h *history) before(b *Block, pos token.Pos) *Term { return h.after(b, h.doneAt(b, pos)) }

// doneAt counts the defs of a block that have taken effect at a position.
func (h *history) doneAt(b *Block, pos token.Pos) int {
	return sort.Search(len(h.defs[b]), func(i int) bool { return h.defs[b][i].end > pos })
}

// after returns the value after some of the defs of a block.
func (h *history) after(b *Block, count int) *Term {
	if count == 0 {
		return h.atStart(b)
	}
	d := h.defs[b][count-1]
	if h.values[d] == nil {
		var t *Term
		if covers(d.path, h.path) {
			t = h.part(d.term(), h.path[len(d.path):])
		} else {
			t = (&Term{Op: Update, Name: d.path[len(h.path)+1:], Args: []*Term{h.after(b, count-1), d.term()}, block: b}).typed(h.of)
		}
		if h.values[d] == nil { // a loop may have led back here
			h.values[d] = t
		}
	}
	return h.values[d]
}

func (h *history) atStart(b *Block) *Term {
	switch {
	case h.values[b] != nil:
	case h.merges[b]:
		merge := (&Term{Op: Merge, Name: h.Name() + h.path, block: b}).typed(h.of)
		h.values[b] = merge
		for _, e := range b.Preds {
			merge.Args = append(merge.Args, h.before(e.From, math.MaxInt))
		}
	case b.idom != nil:
		h.values[b] = h.before(b.idom, math.MaxInt)
	case h.path != "":
		h.values[b] = h.part(h.f.historyOf(place{Var: h.Var}, h.Type()).atStart(b), h.path)
	default:
		h.values[b] = h.f.initial(h.Var)
	}
	return h.values[b]
}

// part selects the fields of a path.
func (h *history) part(t *Term, path string) *Term {
	for name := range strings.SplitSeq(path, ".") {
		if name != "" {
			t = &Term{Op: Field, Name: name, Args: []*Term{t}}
		}
	}
	if path != "" {
		t.typed(h.of)
	}
	return t
}

// initial returns what a variable holds when the function starts.
func (f *Func) initial(v *types.Var) *Term {
	switch i := slices.Index(gotype.Parameters(f.Signature), v); {
	case i >= 0:
		return (&Term{Op: Param, Name: v.Name(), Index: i, variable: v}).typed(v.Type())
	case v.Kind() == types.ResultVar && slices.Contains(slices.Collect(f.Signature.Results().Variables()), v):
		return zero(v.Type())
	case f.Outer == nil || source.Within(v.Pos(), f.Syntax):
		return (&Term{Name: v.Name()}).typed(v.Type())
	case v.Kind() != types.ResultVar && !f.Outer.MayChangeAfter(v, f.Syntax.End()):
		return f.Outer.Variable(v, f.Syntax.Pos())
	}
	return (&Term{Op: Captured, Name: v.Name(), variable: v}).typed(v.Type())
}

func zero(of types.Type) *Term {
	t := (&Term{Op: Const, Value: "nil"}).typed(of)
	switch {
	case t.Kind == Bool:
		t.Value = "false"
	case gotype.IsBasic(of, types.IsNumeric):
		t.Value = "0"
	case gotype.IsBasic(of, types.IsString):
		t.Value = `""`
	case of != nil && gotype.Struct(of) != nil && !gotype.IsPointer(of):
		t.Value = "{}"
	}
	return t
}
