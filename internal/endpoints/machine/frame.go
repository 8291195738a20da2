package machine

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// maxPasses is how often a loop is run before what still grows becomes unknown.
const maxPasses = 4

// A frame is the run of one function with one list of arguments.
type frame struct {
	*Machine
	*plan
	fn      *ssa.Function
	context callKey
	// recovers is whether it is a deferred call during a panic.
	recovers bool

	// pending holds the states that wait at each block, by its rank.
	pending [][]*state
	// passes holds the states with which the head of a loop has been entered.
	passes   map[passKey]*pass
	outcomes []Outcome

	ownSteps, touchesBefore int
	block                   *ssa.BasicBlock
	at                      token.Pos
}

type passKey struct {
	head *ssa.BasicBlock
	shape
}

type pass struct {
	*state
	count int
}

// run follows all paths from a state at the function's entry.
func (f *frame) run(entry *state) {
	f.pending, f.passes = make([][]*state, len(f.blocks)), map[passKey]*pass{}
	f.pending[0] = []*state{entry}
	for {
		rank := slices.IndexFunc(f.pending, func(states []*state) bool { return states != nil })
		if rank < 0 {
			return
		}
		f.block = f.blocks[rank]
		states, detail := f.merge(f.pending[rank])
		f.pending[rank] = nil
		if slices.ContainsFunc(f.block.Preds, func(from *ssa.BasicBlock) bool { return f.rank[from.Index] >= rank }) {
			states = f.newPasses(states, detail)
		}
		for _, instr := range f.block.Instrs {
			if instr.Pos().IsValid() {
				f.at = instr.Pos()
			}
			var next []*state
			for _, s := range states {
				f.steps++
				f.ownSteps++
				next = append(next, f.step(s, instr)...)
			}
			if states = next; len(states) > MaxPaths {
				states, _ = f.merge(states)
			}
		}
	}
}

// newPasses returns the states with which a loop must be run again.
func (f *frame) newPasses(states []*state, detail int) (next []*state) {
	if len(f.passes) > 2*MaxElements || f.isExhausted() {
		detail = byExchange
	}
	for _, s := range states {
		key := passKey{f.block, s.shape(detail)}
		p := f.passes[key]
		if p == nil {
			f.passes[key], next = &pass{state: s.fork()}, append(next, s)
		} else if p.count < 2*maxPasses && f.join(p.state, s, p.count >= maxPasses) {
			p.count++
			next = append(next, p.fork())
		}
	}
	return next
}

// jump takes an edge from the block at hand.
func (f *frame) jump(s *state, to *ssa.BasicBlock) {
	var operands []ssa.Value
	merges := phis(to)
	for _, phi := range merges {
		operands = append(operands, phi.Edges[slices.Index(to.Preds, f.block)])
	}
	for i, v := range f.getAll(s, operands) {
		f.set(s, merges[i], v)
	}
	f.prune(s, to)
	f.pending[f.rank[to.Index]] = append(f.pending[f.rank[to.Index]], s)
}

func (f *frame) branch(s *state, test *ssa.If) {
	onTrue, onFalse := f.get(s, test.Cond).Partition(func(a *Atom) Verdict { return f.Equal(a, f.Bool(true)[0]) })
	switch {
	case onFalse == nil:
		f.jump(s, f.block.Succs[0])
	case onTrue == nil:
		f.jump(s, f.block.Succs[1])
	default:
		f.jump(s.fork(), f.block.Succs[0])
		f.jump(s, f.block.Succs[1])
	}
}

// leave records an outcome, or adds to one that the caller need not tell from it.
func (f *frame) leave(s *state, results []Value) {
	o := Outcome{Path: Path{Exchange: s.Exchange, panics: s.panics || f.recovers && !s.hasRecovered}, Results: results}
	for i, param := range f.fn.Params {
		if gotype.IsError(param.Type()) {
			o = o.Given(i, f.get(s, param))
		}
	}
	for c, k := range s.known {
		if c.root.isError && !k.isStale {
			o.fields = with(o.fields, c, k.value)
		}
	}
	// What a function tells of an error is kept with that error.
	tells := o.args != nil && gotype.ErrorIndex(f.fn.Signature.Results()) < 0
	i := slices.IndexFunc(f.outcomes, func(old Outcome) bool {
		return old.Exchange == o.Exchange && len(old.Results) == len(results) && old.panics == o.panics && (len(f.outcomes) >= MaxPaths || slices.EqualFunc(old.Results, results, func(a, b Value) bool {
			return signature(0, a) == signature(0, b) && (!tells || slices.Equal(a, b))
		}))
	})
	if i < 0 {
		f.outcomes = append(f.outcomes, o)
		return
	}
	old := &f.outcomes[i]
	for i, v := range results {
		old.Results[i] = f.bounded(Union(old.Results[i], v))
	}
	for i, v := range o.args {
		old.args[i] = Union(old.args[i], v)
	}
	for c, v := range old.fields {
		if old.fields[c] = Union(v, o.fields[c]); o.fields[c] == nil {
			old.fields = nil
			break
		}
	}
}

// runDeferred makes the calls that a path has deferred.
func (f *frame) runDeferred(s *state) []*state {
	states := []*state{s}
	for _, d := range slices.Backward(f.defers) {
		deferred := s.registers[f.registers[d]]
		if deferred == nil {
			continue
		}
		var next []*state
		for _, s := range states {
			delete(s.registers, f.registers[d])
			for _, call := range deferred.Filter(func(a *Atom) bool { return a.Kind == Struct }) {
				next = append(next, f.call(s.fork(), d, call.Parts)...)
			}
		}
		states, _ = f.merge(next)
	}
	return states
}

// unwind ends a path that panics, unless a deferred call recovers.
func (f *frame) unwind(s *state) {
	s.panics = true
	for _, s := range f.runDeferred(s) {
		if s.panics || f.fn.Recover == nil {
			f.leave(s, nil)
		} else {
			f.jump(s, f.fn.Recover)
		}
	}
}
