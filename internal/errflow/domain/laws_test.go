package domain_test

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
)

func TestJoinIsCommutative(t *testing.T) {
	forSeeds(t, func(g generator) string {
		a, b := g.value(1), g.value(1)
		return differ(domain.Join(a, b), domain.Join(b, a))
	})
}

func TestJoinIsAssociative(t *testing.T) {
	forSeeds(t, func(g generator) string {
		a, b, c := g.value(1), g.value(1), g.value(1)
		return differ(domain.Join(domain.Join(a, b), c), domain.Join(a, domain.Join(b, c)))
	})
}

func TestJoinIsIdempotent(t *testing.T) {
	forSeeds(t, func(g generator) string {
		seed := g.Uint64()
		twin := func() *domain.Value { return generator{rand.New(rand.NewPCG(seed, 0))}.value(1) }
		return differ(domain.Join(twin(), twin()), twin())
	})
}

// A cycle of calls ends when no summary changes, so each change that a caller can see must be kept, and be reported.
func TestMergeKeepsAllOfASummary(t *testing.T) {
	changes := map[string]func(*domain.Summary){
		"a result": func(s *domain.Summary) {
			s.Results[0] = s.Results[0].With(func(v *domain.Value) { v.Inputs |= 1 << 9 })
		},
		"NilWith": func(s *domain.Summary) { s.NilWith |= domain.ParamSet(2) },
		"Logged":  func(s *domain.Summary) { s.Logged ^= domain.ParamSet(2) },
		"a case":  func(s *domain.Summary) { s.Verdicts[0].Cases[0].When.May ^= domain.NilClass },
		"a mark":  func(s *domain.Summary) { s.Marks = []domain.Mark{{Kind: domain.ParamMark, Param: 2}} },
		"Impure":  func(s *domain.Summary) { s.Impure = true },
	}
	for name, change := range changes {
		forSeeds(t, func(g generator) string {
			seed := g.Uint64()
			summary := func() *domain.Summary {
				g := generator{rand.New(rand.NewPCG(seed, 0))}
				return &domain.Summary{
					Count: 2, Results: []*domain.Value{g.value(0)}, NilWith: domain.ParamSet(1), Marks: []domain.Mark{{Kind: domain.ParamMark, Param: 1}},
					Verdicts: []domain.Verdict{{Param: 1, Cases: domain.Either(g.narrowing(), g.narrowing())}},
				}
			}
			s, next := summary(), summary()
			if s.Merge(summary()) {
				return "the same summary counts as a change"
			}
			if change(next); !s.Merge(next) {
				return name + " does not count as a change"
			}
			return differ(s, next)
		})
	}
}

// A loop ends when a join returns the very value that it was given.
func TestJoinReturnsWhatCoversBoth(t *testing.T) {
	forSeeds(t, func(g generator) string {
		a, b := g.value(1), g.value(1)
		if both := domain.Join(a, b); domain.Join(both, a) != both || domain.Join(both, b) != both {
			return "joining a part again gives a new value"
		}
		return ""
	})
}

func TestJoinOfEnvsIsThatOfEachCell(t *testing.T) {
	forSeeds(t, func(g generator) string {
		a, b := new(domain.Env), new(domain.Env)
		for range 3 {
			a, b = a.Set(domain.Cell(g.IntN(24)), g.value(0)), b.Set(domain.Cell(g.IntN(24)), g.value(0))
		}
		both := domain.JoinEnvs(a, b)
		for c := range domain.Cell(24) {
			if want := domain.Join(a.Get(c), b.Get(c)); both.Get(c) != want && differ(both.Get(c), want) != "" {
				return fmt.Sprint("cell ", c, " differs")
			}
		}
		return ""
	})
}

func TestNarrowingOnlyTakesAway(t *testing.T) {
	forSeeds(t, func(g generator) string {
		o, n := g.origin(), g.narrowing()
		narrowed := o.Narrow(n)
		switch {
		case narrowed == nil:
		case narrowed.May&^(o.May&n.May) != 0 || narrowed.Sure&^narrowed.May != 0:
			return fmt.Sprintf("%+v under %+v gives %+v", o.Narrowing, n, narrowed.Narrowing)
		case narrowed.Narrow(n) != narrowed:
			return "narrowing twice differs from narrowing once"
		}
		return ""
	})
}

func TestNarrowingsCommute(t *testing.T) {
	forSeeds(t, func(g generator) string {
		origins, n, m := g.origins(), g.narrowing(), g.narrowing()
		return differ(domain.NarrowOrigins(domain.NarrowOrigins(origins, n), m), domain.NarrowOrigins(domain.NarrowOrigins(origins, m), n))
	})
}

func TestBothBranchesOfATestCoverTheError(t *testing.T) {
	forSeeds(t, func(g generator) string {
		o, tested := g.origin(), domain.Classes(g.Uint64())&domain.AnyClass
		var after domain.Classes
		for _, branch := range slices.Concat(domain.NarrowOrigins([]*domain.Origin{o}, domain.Only(tested)), domain.NarrowOrigins([]*domain.Origin{o}, domain.Except(tested))) {
			after |= branch.May
		}
		return differ(after, o.May)
	})
}

func TestFactsSurviveEncoding(t *testing.T) {
	details := []domain.Detail{domain.Flatten{}, domain.Relabel{Replaces: true}, domain.Send{Writer: 2}, domain.Define{Action: domain.Flow}}
	forSeeds(t, func(g generator) string {
		s := (&domain.Summary{
			Count: 2, Results: []*domain.Value{g.value(1), domain.Nothing}, Yields: g.origins(), Marks: g.value(0).Marks,
			Effects:  []domain.Effect{{Subject: g.origin(), Use: domain.Use{Detail: details[g.IntN(len(details))], Result: g.origins()}}},
			Verdicts: []domain.Verdict{{Param: 1, Cases: domain.Either(g.narrowing(), g.narrowing())}},
		}).Portable()
		var data bytes.Buffer
		decoded := new(domain.Summary)
		if err := gob.NewEncoder(&data).Encode(s); err != nil {
			return err.Error()
		}
		if err := gob.NewDecoder(&data).Decode(decoded); err != nil {
			return err.Error()
		}
		// A driver that does not encode must see no more than one that does, so the syntax in steps counts here.
		return cmp.Diff(s, decoded, cmpopts.EquateEmpty(), cmp.AllowUnexported(domain.Step{}))
	})
}

func TestNoNumberOfPlainErrorsCrowdsOutAStatus(t *testing.T) {
	var origins []*domain.Origin
	var set domain.Set
	for line := range 1000 {
		o := domain.NewOrigin(domain.Plain, domain.PlainClass, "", domain.Step{Place: domain.Place{Line: line}})
		o.Lossy = line%2 == 0
		origins = append(origins, o)
		set.Add(o)
	}
	status := domain.BaseSentinel(codes.NotFound)
	if all := domain.AllOrigins(origins, []*domain.Origin{status}); !slices.Contains(all, status) || len(all) > 100 {
		t.Errorf("a value has %d origins, the strongest of kind %d", len(all), domain.Strongest(all).Kind())
	}
	if !set.Add(status) || set.LeftOut == nil {
		t.Errorf("a set has %d origins, and has left one out: %t", len(set.Origins), set.LeftOut != nil)
	}
}
