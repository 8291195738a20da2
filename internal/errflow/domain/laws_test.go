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

// A generator makes values from few enough parts that they often overlap, and stay within the bounds.
type generator struct{ *rand.Rand }

func forSeeds(t *testing.T, law func(g generator) string) {
	t.Helper()
	for seed := range uint64(300) {
		if broken := law(generator{rand.New(rand.NewPCG(seed, 0))}); broken != "" {
			t.Fatalf("seed %d: %s", seed, broken)
		}
	}
}

func some[T any](g generator, all ...T) []T {
	return slices.DeleteFunc(all, func(T) bool { return g.IntN(2) == 0 })
}

func (g generator) narrowing() domain.Narrowing {
	may := domain.Classes(g.Uint64())&domain.AnyError | domain.PlainClass
	return domain.Narrowing{
		May: may, Sure: may & domain.Classes(g.Uint64()), Matched: g.IntN(2) == 0, Public: g.IntN(2) == 0,
		Is: some(g, "a", "b"), Not: some(g, "c", "d"),
	}
}

var tags = []domain.TagKind{{Name: "notable", Notable: true}, {Name: "minor"}}

func (g generator) origin() *domain.Origin {
	line := g.IntN(5)
	o := domain.NewOrigin(domain.Kind(line%4), 0, "source", domain.NewStep(domain.Place{File: "f.go", Line: line}, "note", g))
	o.Narrowing, o.Lossy = g.narrowing(), g.IntN(2) == 0
	for _, kind := range some(g, slices.Clone(tags)...) {
		o.AddTag(domain.Tag{Kind: kind, Inputs: domain.ParamSet(1 + g.IntN(3))})
	}
	if line == 1 {
		o.Symbol, o.Arguments = "method I.M", []domain.Params{domain.ParamSet(g.IntN(3))}
	}
	return o
}

func (g generator) origins() (origins []*domain.Origin) {
	for range g.IntN(4) {
		origins = append(origins, g.origin())
	}
	return domain.AllOrigins(origins)
}

func (g generator) value(depth int) *domain.Value {
	v := &domain.Value{
		Origins: g.origins(), Texts: g.origins(), Nil: domain.Nilness(g.IntN(3)), Phrases: some(g, "x", "y", "z"), Inputs: domain.Params(g.IntN(16)),
		Marks: some(g, domain.Mark{Kind: domain.ParamMark, Param: 1}, domain.Mark{Kind: domain.MarkKind{Name: "m", Spread: domain.IntoText}}),
	}
	for _, name := range some(g, "A", "B") {
		if depth > 0 {
			v = v.WithField(domain.Field{Name: name, Value: g.value(depth - 1), Unset: domain.NilValue})
		}
	}
	return v
}

// differ compares what values mean: the order in their sets does not count.
func differ(a, b any) string {
	return cmp.Diff(a, b, cmpopts.EquateEmpty(), cmpopts.IgnoreUnexported(domain.Step{}),
		cmpopts.SortSlices(func(a, b string) bool { return a < b }),
		cmpopts.SortSlices(func(a, b *domain.Origin) bool { return a.Start().Line < b.Start().Line }),
		cmpopts.SortSlices(func(a, b domain.Mark) bool { return a.Kind.Name < b.Kind.Name }),
		cmpopts.SortSlices(func(a, b domain.Field) bool { return a.Name < b.Name }))
}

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
