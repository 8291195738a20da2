package machine

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"
)

// A Verdict is the set of the results that a test can have.
type Verdict uint8

// The verdicts.
const (
	No Verdict = 1 << iota
	Yes
	Maybe = No | Yes
)

// VerdictOf is Yes or No.
func VerdictOf(holds bool) Verdict {
	if holds {
		return Yes
	}
	return No
}

func (v Verdict) not() Verdict { return v&No<<1 | v&Yes>>1 }

// Partition returns the atoms that may pass a test, and those that may fail it.
func (v Value) Partition(test func(*Atom) Verdict) (pass, fail Value) {
	for _, a := range v {
		verdict := test(a)
		if verdict&Yes != 0 {
			pass = append(pass, a)
		}
		if verdict&No != 0 {
			fail = append(fail, a)
		}
	}
	return pass, fail
}

// compare tells whether "a op b" holds.
func (m *Machine) compare(op token.Token, a, b *Atom) Verdict {
	switch {
	case op == token.EQL:
		return m.Equal(a, b)
	case op == token.NEQ:
		return m.Equal(a, b).not()
	case a.Kind != Int || b.Kind != Int:
		return Maybe
	}
	return VerdictOf(constant.Compare(constant.MakeInt64(int64(a.Int)), op, constant.MakeInt64(int64(b.Int))))
}

// Equal tells whether a == b.
func (m *Machine) Equal(a, b *Atom) Verdict {
	if a.Kind > b.Kind {
		a, b = b, a
	}
	switch {
	case a.Kind == Unknown && b.Kind == Zero && a.Int == 1:
		return No
	case a.Kind == Unknown, a.Kind == Zero && b.Kind == Struct:
		return Maybe
	case a.Kind == Zero:
		return VerdictOf(b.Kind == Zero)
	case b.Kind == Object:
		return m.library.Equal(b, a)
	case a.Kind != b.Kind:
		return Maybe
	case a.Kind == Text && isOpen(a.Text+b.Text):
		if HasPrefix(a, b) == No || HasPrefix(b, a) == No || a.Text == "" && b.Text != Hole || b.Text == "" && a.Text != Hole {
			return No
		}
		return Maybe
	case a.Type != b.Type || a.Int != b.Int || a.cell != b.cell || a.Kind == Text && a.Text != b.Text:
		return No
	}
	verdict := Yes
	for i, part := range a.Parts[:min(len(a.Parts), len(b.Parts))] {
		same := m.compareAll(token.EQL, part, b.Parts[i])
		verdict = verdict&same&Yes | (verdict|same)&No
	}
	return verdict
}

func (m *Machine) compareAll(op token.Token, x, y Value) (verdict Verdict) {
	for _, a := range x {
		for _, b := range y {
			verdict |= m.compare(op, a, b)
		}
	}
	return verdict
}

// HasType tells whether an interface holds a type, or one that implements it.
func (m *Machine) HasType(a *Atom, t types.Type) Verdict {
	switch a.Kind {
	case Zero:
		return No
	case Object:
		return m.library.HasType(a, t)
	case Boxed:
		if types.IsInterface(a.Type) {
			return Maybe
		}
		return VerdictOf(types.Identical(a.Type, t) || types.IsInterface(t) && types.AssignableTo(a.Type, t))
	}
	return Maybe
}

// Unbox returns what an assertion to a type gives.
func (m *Machine) Unbox(v Value, t types.Type) Value {
	return m.notNil(v).Map(func(a *Atom) Value {
		if a.Kind == Boxed && !types.IsInterface(t) {
			return a.Parts[0]
		}
		return Value{a}
	})
}

// notNil returns a value after a test has shown that it is not nil.
func (m *Machine) notNil(v Value) Value {
	if !slices.ContainsFunc(v, func(a *Atom) bool { return a.Kind <= Zero }) {
		return v
	}
	return v.NotNil().Map(func(a *Atom) Value {
		if a.Kind == Unknown {
			return m.With(a, func(t *Traits) { t.Int = 1 })
		}
		return Value{a}
	})
}
