package domain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/codes"
)

// The bounds of a set of origins. Further routine and flattened origins, and those for data, are left out, so that
// they cannot crowd out a status. Any others become the one origin [TooMany].
const (
	MaxRoutineOrigins   = 16
	maxDataOrigins      = 24
	maxFlattenedOrigins = 64
	maxOrigins          = 64
)

// boundOf returns the bound that an origin counts against, and whether the analysis can do without it.
func boundOf(o *Origin) (bound int, isDispensable bool) {
	switch {
	case o.IsData() && o.IsPlaceholder():
		return maxDataOrigins, true
	case o.IsRoutine():
		return MaxRoutineOrigins, true
	case o.Keep == KeepProviders || (o.Lossy && o.IsOrdinary() && len(o.Tags) == 0):
		return maxFlattenedOrigins, true
	}
	return maxOrigins, false
}

// TooMany stands for the origins beyond a bound.
var TooMany = NewOrigin(Unknown, AnyError, "more sources than can be followed")

// JoinOrigins returns the union, and whether it differs from a.
func JoinOrigins(a, b []*Origin) ([]*Origin, bool) {
	joined, changed := a, false
	own := func() {
		if !changed {
			joined, changed = slices.Clone(a), true
		}
	}
	for j, o := range b {
		if j < len(joined) && joined[j] == o {
			continue // the usual case, when both come from one variable
		}
		i := slices.IndexFunc(joined, o.Same)
		if i < 0 && isFull(joined, o) {
			if _, isDispensable := boundOf(o); isDispensable {
				continue
			}
			o = TooMany
			i = slices.IndexFunc(joined, o.Same)
		}
		if i < 0 {
			own()
			joined = append(joined, o)
		} else if either := joined[i].Join(o); either != joined[i] {
			own()
			joined[i] = either
		}
	}
	return joined, changed
}

// isFull reports whether a set has no room for another origin like o.
func isFull(origins []*Origin, o *Origin) bool {
	bound, isDispensable := boundOf(o)
	if len(origins) < bound {
		return false
	}
	count := 0
	for _, other := range origins {
		if b, d := boundOf(other); b == bound && d == isDispensable {
			count++
		}
	}
	return count >= bound
}

// AllOrigins returns the union of the lists.
func AllOrigins(lists ...[]*Origin) (all []*Origin) {
	for _, list := range lists {
		all, _ = JoinOrigins(all, list)
	}
	return all
}

// MapOrigins applies change to each origin, and drops those that become nil.
func MapOrigins(origins []*Origin, change func(*Origin) *Origin) []*Origin {
	var changed []*Origin
	for _, o := range origins {
		if o = change(o); o != nil {
			changed = append(changed, o)
		}
	}
	return changed
}

// ChangeOrigins applies change to a copy of each origin.
func ChangeOrigins(origins []*Origin, change func(*Origin)) []*Origin {
	return MapOrigins(origins, func(o *Origin) *Origin { return o.With(change) })
}

// NarrowOrigins returns what is left of the origins under n.
func NarrowOrigins(origins []*Origin, n Narrowing) []*Origin {
	return MapOrigins(origins, func(o *Origin) *Origin { return o.Narrow(n) })
}

// HasKind reports whether any of the origins has the kind.
func HasKind(origins []*Origin, kind Kind) bool {
	return slices.ContainsFunc(origins, func(o *Origin) bool { return o.Kind() == kind })
}

// Strongest returns an origin of the highest kind, preferring one whose status is known and is not
// answered with 500. Among equals it does not go by their order. It returns nil if there is none.
func Strongest(origins []*Origin) *Origin {
	if len(origins) == 0 {
		return nil
	}
	rank := func(o *Origin) int {
		if s, ok := o.Status(); ok && s.HTTPCode() != 500 {
			return int(Classified) + int(codes.StatusCount-s)
		}
		return int(o.Kind())
	}
	return slices.MaxFunc(origins, func(o, p *Origin) int {
		return cmp.Or(rank(o)-rank(p), len(p.Trail)-len(o.Trail), strings.Compare(p.Source, o.Source))
	})
}

// A Cause is one of the errors that a new error wraps.
type Cause struct {
	Origins []*Origin
	// Certain is whether it is one error, and not nil.
	Certain bool
}

// Chain returns the origins of an error that wraps all the causes. Its status is
// that of the first status error, else of a bare sentinel, else of a context
// error. errors.Is sees them all.
func Chain(causes []Cause) (origins []*Origin) {
	if len(causes) == 1 {
		return causes[0].Origins
	}
	// floor is the rank that the cause at index first is certain to reach.
	floor, first := 0, -1
	var all Identity
	for i, cause := range causes {
		least := statusErrorRank
		for _, o := range cause.Origins {
			all.MayMatch = Union(all.MayMatch, slices.Concat(o.Matches, o.MayMatch), MaxIdentities)
			all.MayMatchAny = all.MayMatchAny || o.MayMatchAny
			lowest, _ := ranksInChain(o)
			least = min(least, lowest)
		}
		if cause.Certain && len(cause.Origins) > 0 && least > floor {
			floor, first = least, i
		}
	}
	for i, cause := range causes {
		origins = AllOrigins(origins, MapOrigins(cause.Origins, func(o *Origin) *Origin {
			if _, rank := ranksInChain(o); rank < floor || (rank == floor && first >= 0 && i > first) {
				return nil
			}
			return o.With(func(o *Origin) { o.MayMatch, o.MayMatchAny, o.HasCause = all.MayMatch, all.MayMatchAny, true })
		}))
	}
	return origins
}

// The ranks of the errors in a chain. The status of the first with the highest wins.
const (
	plainRank = iota
	contextRank
	sentinelRank
	statusErrorRank
)

// ranksInChain returns the lowest and the highest rank that an error may have.
func ranksInChain(o *Origin) (lowest, highest int) {
	rankOf := func(classes Classes, isSentinel bool) int {
		switch {
		case classes&AnyStatus != 0 && isSentinel:
			return sentinelRank
		case classes&AnyStatus != 0:
			return statusErrorRank
		case classes&AnyContext != 0:
			return contextRank
		}
		return plainRank
	}
	lowest, highest = rankOf(o.May, o.HasOnlySentinel() || o.Made == Unknown), max(rankOf(o.May, o.HasOnlySentinel()), rankOf(o.IfBare, true))
	if o.May&AnyContext != 0 {
		lowest = contextRank
	}
	if o.May&^(AnyStatus|AnyContext) != 0 {
		lowest = plainRank
	}
	if o.MayBeConverted {
		highest = statusErrorRank
	}
	return lowest, highest
}

// MayHaveStatus reports whether any of the origins is more than a plain error.
func MayHaveStatus(origins []*Origin) bool {
	return slices.ContainsFunc(origins, func(o *Origin) bool { return o.Kind() != Plain })
}
