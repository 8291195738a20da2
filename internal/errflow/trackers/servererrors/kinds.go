package servererrors

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// This file gives an error of the program's own type the one status that its Unwrap picks for its kind.
//
//	switch e.kind {
//	case missing:
//		return status.ErrNotFound

// The name of the tag on such a status has these lines: ifKind or unlessKind, the field, and constants.
const ifKind, unlessKind = "if the kind is", "unless the kind is"

// takesKind marks a constructor that puts the mark's parameter into that field.
var takesKind = domain.MarkKind{Name: "takes a kind"}

// Returning tags what Unwrap gives under tests of one field.
func (t tracker) Returning(_ ast.Node, x source.Operand) *domain.Value {
	here := t.Here()
	if here.Signature.Recv() == nil || t.Declaration().Name != "Unwrap" || !domain.HasKind(x.Origins, domain.Classified) {
		return x.Value
	}
	var field string
	var compared []string
	isKindTest := func(f cond.Fact) bool {
		return f.Op == cond.Equal && f.Args[1].Op == cond.Const && f.Args[0].Op == cond.Field && here.ParamOf(f.Args[0].Args[0]) == 1 &&
			f.Args[0].Kind != cond.Error && (field == "" || field == f.Args[0].Name)
	}
	for e := range here.Tests() {
		for atom := range e.Fact().Atoms() {
			if isKindTest(atom) && !slices.Contains(compared, atom.Args[1].Value) {
				field, compared = atom.Args[0].Name, append(compared, atom.Args[1].Value)
			}
		}
	}
	if field == "" {
		return x.Value
	}
	getsHere := func(kind string) bool {
		return here.Blocks[0].Reachable(func(e *cond.Edge) bool {
			return !e.Fact().Implies(func(f cond.Fact) bool { return isKindTest(f) && f.Holds != (f.Args[1].Value == kind) })
		})[here.Block]
	}
	form, kinds := ifKind, domain.Filter(compared, getsHere)
	if getsHere("any other") {
		form, kinds = unlessKind, domain.Filter(compared, func(kind string) bool { return !getsHere(kind) })
	}
	return x.Tagged(domain.TagKind{Name: strings.Join(append([]string{form, field}, kinds...), "\n")})
}

// conditionOf returns the lines of an origin's tag, or nil.
func conditionOf(o *domain.Origin) []string {
	for _, tag := range o.Tags {
		if strings.HasPrefix(tag.Kind.Name, ifKind) || strings.HasPrefix(tag.Kind.Name, unlessKind) {
			return strings.Split(tag.Kind.Name, "\n")
		}
	}
	return nil
}

// pickInLiteral applies the kind that a literal is given.
func (t tracker) pickInLiteral(e event.NewError) *domain.Value {
	i := slices.IndexFunc(e.Value.Origins, func(o *domain.Origin) bool { return conditionOf(o) != nil && source.MadeAt(o) == e.At })
	if i < 0 || e.Type == nil || gotype.Struct(e.Type) == nil {
		return e.Value
	}
	field := conditionOf(e.Value.Origins[i])[1]
	position := slices.IndexFunc(slices.Collect(gotype.Struct(e.Type).Fields()), func(v *types.Var) bool { return v.Name() == field })
	for i, member := range t.Here().Term(e.At).Args {
		if member.Op == cond.Member && member.Name == field {
			return t.pick(e.Value, member.Args[0], e.At)
		}
		if member.Op != cond.Member && i == position {
			return t.pick(e.Value, member, e.At)
		}
	}
	return e.Value
}

// Called applies the kind that a constructor is given.
func (t tracker) Called(c *event.Call) {
	if marks := c.Marks(takesKind); len(marks) == 1 {
		c.ChangeError(func(v *domain.Value) *domain.Value {
			return t.pick(v, c.At.Term(c.Argument(marks[0].Param).Expr), c.Node)
		})
	}
}

// pick keeps those of the statuses from a node that go with a kind. If that is a parameter, callers do.
func (t tracker) pick(v *domain.Value, kind *cond.Term, from ast.Node) *domain.Value {
	if param := t.Here().ParamOf(kind); param != 0 {
		t.kinds[t.Here().Func] = param
	}
	if kind = kind.Plain(); kind.Op != cond.Const {
		return v
	}
	picked := domain.MapOrigins(v.Origins, func(o *domain.Origin) *domain.Origin {
		condition := conditionOf(o)
		switch {
		case condition == nil || source.NodeOf(o.Trail[len(o.Trail)-1]) != from:
			return o
		case slices.Contains(condition[2:], kind.Value) != (condition[0] == ifKind):
			return nil
		}
		return o.With(func(o *domain.Origin) {
			o.Tags = domain.Filter(o.Tags, func(tag domain.Tag) bool { return tag.Kind.Name != strings.Join(condition, "\n") })
		})
	})
	if len(picked) == 0 && len(v.Origins) > 0 {
		// For this kind Unwrap gives nil, or a cause that has no status.
		picked = append(picked, domain.NewOrigin(domain.Plain, domain.PlainClass, v.Origins[0].Source, t.Step(from, "an error of this kind has no status")))
	}
	return v.WithOrigins(picked)
}
