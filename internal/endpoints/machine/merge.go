package machine

import (
	"cmp"
	"slices"
)

// MaxPaths bounds the paths that are told apart at one point.
const MaxPaths = 48

// A shape is what keeps two paths from being merged.
type shape struct {
	exchange any
	panics   bool
	sum      uint64
}

// The levels of detail of a shape. Constants are given up after the failure, since they keep a code with its message.
const (
	byExchange = iota
	byFailure
	byConstants
	byAll = byFailure | byConstants
)

func (s *state) shape(detail int) shape {
	key := shape{exchange: s.Exchange, panics: s.panics}
	if detail&byFailure != 0 {
		key.sum = hash(0, s.Failure)
	}
	if detail&byConstants != 0 {
		for register, v := range s.registers {
			key.sum += signature(register, v)
		}
		for c, k := range s.known {
			key.sum += signature(^int(mix(uint64(k.base.Pos()), c.index)), k.value)
		}
	}
	return key
}

// signature is 0 unless a value is a flag, a number, an iterator or nil. Later tests may hang on those.
func signature(place int, v Value) uint64 {
	if len(v) == 0 || slices.ContainsFunc(v, func(a *Atom) bool { return a.Kind != v[0].Kind || a.Int != v[0].Int }) {
		return 0
	}
	switch a := v[0]; {
	case a.Kind == Struct && a.Int == 0:
		var sum uint64
		for i, part := range a.Parts {
			sum += signature(place<<8+i, part)
		}
		return sum
	case a.Kind == Bool || a.Kind == Int || a.Kind == Zero || a.Kind == Struct:
		return mix(mix(uint64(a.Kind), place), a.Int)
	}
	return 0
}

// maxPaths is lower in a function that has cost much, and has had nothing to do with a request.
func (f *frame) maxPaths() int {
	if f.ownSteps+f.spent[f.fn] > MaxStepsOfAFunction/4 && f.touches == f.touchesBefore && !f.takesError && !f.isTouching[f.fn] {
		return 2
	}
	return MaxPaths
}

// merge joins the states that are alike, in as much detail as [MaxPaths] allows.
func (f *frame) merge(states []*state) (merged []*state, detail int) {
	for detail = byAll; len(states) > 1; detail-- {
		index := map[shape]*state{}
		merged = nil
		for _, s := range states {
			if key := s.shape(detail); index[key] == nil {
				index[key], merged = s, append(merged, s)
			} else {
				f.join(index[key], s, false)
			}
		}
		if states = merged; len(states) <= f.maxPaths() || detail == byExchange {
			break
		}
	}
	return states, detail
}

// join makes s cover another state, and reports whether that changes it. With widens, data that still grows becomes unknown,
// and a handler or an error gets no further wrappers.
func (f *frame) join(s, other *state, widens bool) (changed bool) {
	both := func(old, v Value) Value {
		all := Union(old, v)
		if widens && !slices.Equal(all, old) {
			if all = old; slices.ContainsFunc(v, (*Atom).isData) {
				all = Union(old, f.Unknown(Elsewhere))
			}
		}
		changed = changed || !slices.Equal(all, old)
		return all
	}
	recall := func(s *state, c *cell) Value {
		if v := f.recall(s, c); v != nil {
			return v
		}
		return f.shared(c)
	}
	var differing []*cell
	for _, known := range []map[*cell]knowledge{s.known, other.known} {
		for c := range known {
			if ours, theirs := s.known[c], other.known[c]; ours.isStale != theirs.isStale || !slices.Equal(ours.value, theirs.value) {
				differing = append(differing, c)
			}
		}
	}
	// A part goes before the cell around it, which it may be recalled from.
	slices.SortFunc(differing, func(a, b *cell) int { return b.id - a.id })
	for _, c := range slices.Compact(differing) {
		ours, theirs := s.known[c], other.known[c]
		isFresh := ours.value != nil && theirs.value != nil && !ours.isStale && !theirs.isStale
		s.known[c] = knowledge{both(recall(s, c), recall(other, c)), cmp.Or(ours.base, theirs.base), !isFresh}
	}
	for register, v := range other.registers {
		s.registers[register] = both(s.registers[register], v)
	}
	if s.Failure = Union(s.Failure, other.Failure); s.failedIn != other.failedIn {
		s.Failure, s.failedIn = nil, nil
	}
	return changed
}
