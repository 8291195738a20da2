package domain_test

import (
	"fmt"
	"go/token"
	"go/types"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
)

// A generator makes values from few enough parts that they often overlap, and stay within the bounds.
// Two views of one error differ in every field that a join has to decide.
type generator struct{ *rand.Rand }

func forSeeds(t *testing.T, law func(g generator) string) {
	t.Helper()
	for seed := range uint64(100) {
		if broken := law(generator{rand.New(rand.NewPCG(seed, 0))}); broken != "" {
			t.Fatalf("seed %d: %s", seed, broken)
		}
	}
}

func some[T any](g generator, all ...T) []T {
	return slices.DeleteFunc(slices.Clone(all), func(T) bool { return g.flip() })
}

func one[T any](g generator, all ...T) T { return all[g.IntN(len(all))] }

func (g generator) flip() bool { return g.IntN(2) == 0 }

func (g generator) narrowing() domain.Narrowing {
	may := domain.Classes(g.Uint64())&domain.AnyError | domain.PlainClass
	return domain.Narrowing{
		May: may, Sure: may & domain.Classes(g.Uint64()), Matched: g.flip(), Tested: g.flip(), Public: g.flip(),
		Is: some(g, "a", "b"), Not: some(g, "c", "d"),
	}
}

func (g generator) step(line int) domain.Step {
	return domain.NewStep(domain.Place{File: "f.go", Line: line}, one(g, "made", "rejected"), g)
}

// view is one way to see the error that is made on a line.
func (g generator) view(line int) *domain.Origin {
	o := domain.NewOrigin(domain.Kind(line%4), 0, one(g, "f", "g"), g.step(line))
	for range g.IntN(3) {
		o.Trail = append(o.Trail, g.step(10+g.IntN(2)))
	}
	o.Narrowing, o.Format, o.Sentinel = g.narrowing(), one(g, "", "%v"), one(g, nil, &domain.Sentinel{Status: codes.Aborted}, &domain.Sentinel{Status: codes.NotFound})
	o.Lossy, o.External, o.IsVariable, o.Muted = g.flip(), g.flip(), g.flip(), g.flip()
	o.MayMatch, o.MayBeConverted = some(g, "e", "f"), g.flip()
	for _, kind := range some(g, domain.TagKind{Name: "notable", Notable: true}, domain.TagKind{Name: "minor"}) {
		o.AddTag(domain.Tag{Kind: kind, Inputs: domain.ParamSet(1 + g.IntN(3))})
	}
	if line == 1 {
		o.Symbol, o.Arguments = "method I.M", []domain.Params{domain.ParamSet(g.IntN(3))}
	}
	return o
}

func (g generator) origin() *domain.Origin {
	o := g.view(g.IntN(4))
	for _, line := range some(g, 23, 27) {
		o.Quotes = append(o.Quotes, g.view(line))
	}
	return o
}

func (g generator) origins() (origins []*domain.Origin) {
	for range g.IntN(4) {
		origins = append(origins, g.origin())
	}
	return domain.AllOrigins(origins)
}

func (g generator) probe() *domain.Probe {
	probe := new(domain.Probe)
	for _, cell := range some[domain.Cell](g, 1, 2) {
		cases := some(g, domain.Either(g.narrowing(), g.narrowing())...)
		probe.Tests = append(probe.Tests, domain.Test{Subjects: []domain.Ref{{Cell: cell}}, Cases: cases})
	}
	if len(probe.Tests) == 0 {
		return nil
	}
	return probe
}

func (g generator) value(depth int) *domain.Value {
	v := &domain.Value{
		Origins: g.origins(), Texts: g.origins(), Nil: domain.Nilness(g.IntN(3)), Phrases: some(g, "x", "y", "z"), Inputs: domain.Params(g.IntN(16)),
		Marks: some(g, domain.Mark{Kind: domain.ParamMark, Param: 1}, domain.Mark{Kind: domain.MarkKind{Name: "m", Spread: domain.IntoText}}),
		Const: one(g, "", "1", "1", "2"), Stamp: token.Pos(g.IntN(3)), Probe: g.probe(), Concrete: one[types.Type](g, nil, types.Typ[types.Int], types.Typ[types.Bool]),
		Aliases: some(g, domain.Ref{Cell: 1}, domain.Ref{Cell: 2}, domain.Hidden(3, domain.SameError)), Pointees: some(g, domain.Ref{Cell: 4}, domain.Ref{Cell: 5}),
	}
	if depth == 0 {
		return v
	}
	if g.IntN(4) > 0 {
		v.Callee = &domain.Callee{Literal: one[token.Pos](g, 1, 1, 2), Receiver: g.value(0)}
	}
	for _, name := range some(g, "A", "B") {
		v = v.WithField(domain.Field{Name: name, Value: g.value(depth - 1), Unset: g.value(0)})
	}
	return v
}

// differ compares what values mean: the order in their sets does not count.
func differ(a, b any) string {
	if x, y := spell(reflect.ValueOf(a)), spell(reflect.ValueOf(b)); x != y {
		return cmp.Diff(x, y)
	}
	return ""
}

func spell(v reflect.Value) string {
	var parts []string
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if basic, ok := v.Interface().(*types.Basic); ok || v.IsNil() {
			return fmt.Sprint(basic)
		}
		return spell(v.Elem())
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				parts = append(parts, field.Name+": "+spell(value))
			}
		}
	case reflect.Slice:
		for _, element := range v.Seq2() {
			parts = append(parts, spell(element))
		}
		if v.Type() != reflect.TypeFor[[]domain.Step]() {
			slices.Sort(parts)
		}
	default:
		return fmt.Sprint(v)
	}
	return "{" + strings.Join(parts, "\n") + "}"
}
