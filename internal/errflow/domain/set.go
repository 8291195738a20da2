package domain

import "cmp"

// MaxOriginsOfASort bounds the origins in a [Set] that have the same kind and classes.
const MaxOriginsOfASort = 256

// A Set gathers origins from all over a program. It is bounded for each sort of
// error, so that no status is crowded out by another. The zero value is empty.
type Set struct {
	Origins []*Origin
	// LeftOut is the first origin that did not fit and is not routine, or nil.
	LeftOut *Origin

	at     map[Place][]int
	counts map[sort]int
}

type sort struct {
	kind    Kind
	classes Classes
	routine bool
}

// Add adds an origin, and reports whether the set has changed.
func (s *Set) Add(o *Origin) (changed bool) {
	for _, i := range s.at[o.Start()] {
		if old := s.Origins[i]; old.Same(o) {
			s.Origins[i] = old.Join(o)
			return s.Origins[i] != old
		}
	}
	if s.at == nil {
		s.at, s.counts = map[Place][]int{}, map[sort]int{}
	}
	key := sort{o.Kind(), o.May, o.IsRoutine()}
	switch count := s.counts[key]; {
	case key.routine && count >= MaxRoutineOrigins:
		return false
	case count >= MaxOriginsOfASort && !o.IsPlaceholder():
		s.LeftOut = cmp.Or(s.LeftOut, o)
		return false
	}
	s.counts[key]++
	s.at[o.Start()] = append(s.at[o.Start()], len(s.Origins))
	s.Origins = append(s.Origins, o)
	return true
}
