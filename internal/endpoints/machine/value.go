package machine

import (
	"go/token"
	"go/types"
	"hash/maphash"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// A Value is the set of things that an expression can be. It is sorted, and never changed.
type Value []*Atom

// An Atom is one such thing. Equal atoms of a machine are one pointer.
type Atom struct {
	Traits
	// Parts are the fields of a Struct, the captured variables of a Func, what is Boxed, or what an Object holds.
	Parts []Value
	id    int
	// aged caches [Machine.aged].
	aged Value
}

// Traits are what tells atoms apart, beside their parts.
type Traits struct {
	Kind Kind
	// Int is the value of an Int or a Bool, or the length of a Slice, which is -1 if it is not known. An Unknown with 1 is not nil.
	Int int
	// Text is that of a Text, with a [Hole] for each part that is not constant.
	Text string
	From Source
	// At is where an error or an HTTP code is written.
	At token.Pos
	// Type is that of what is Boxed.
	Type types.Type
	Func *ssa.Function
	// Object is comparable, and has a meaning for the [Library] only.
	Object any
	cell   *cell
}

// A Kind is a kind of atom.
type Kind uint8

// The kinds.
const (
	Unknown Kind = iota
	Zero         // nil, or a struct or an array with nothing in it
	Bool
	Int
	Text    // a string, or its bytes
	Pointer // or a map, or a channel
	Slice
	Func
	Struct // or an array, or the results of a call
	Boxed  // a value in an interface
	Object // a value of the library's
)

// A Source says what an Unknown, or the holes of a Text, are made from. Of several the highest counts.
type Source uint8

// The sources.
const (
	Request Source = iota // constants, and what the request has brought
	// Changed stands beside the values that a variable is known to get, if it may be read before it has them.
	Changed
	Elsewhere
	RunTime // the failure of a model or another action
)

// Hole stands in a text for a part that is not constant.
const Hole = "…"

// Bounds on the atoms of a value, and on those that are neither errors nor functions. Beyond them an Unknown stands for the rest.
const (
	MaxAtoms = 2048
	MaxData  = 64
)

var seed = maphash.MakeSeed()

// New returns the value that is one atom.
func (m *Machine) New(traits Traits, parts ...Value) Value {
	key := hash(maphash.Comparable(seed, traits), parts...)
	v := m.atoms[key]
	for ; v != nil && v[0].Traits != traits; v = m.atoms[key] { // objects of different types can have one hash
		key++
	}
	if v == nil {
		v = Value{{Traits: traits, Parts: parts, id: len(m.atoms) + 1}}
		m.atoms[key] = v
	}
	return v
}

// Unknown returns a value of which only the source is known.
func (m *Machine) Unknown(from Source) Value { return m.unknowns[from] }

// Nil returns nil.
func (m *Machine) Nil() Value { return m.null }

// Int returns a number.
func (m *Machine) Int(n int) Value { return m.New(Traits{Kind: Int, Int: n}) }

// Text returns a constant string.
func (m *Machine) Text(text string) Value { return m.New(Traits{Kind: Text, Text: text}) }

// Bool returns true or false.
func (m *Machine) Bool(holds bool) Value {
	if holds {
		return m.New(Traits{Kind: Bool, Int: 1})
	}
	return m.New(Traits{Kind: Bool})
}

// Object returns a value of the library's.
func (m *Machine) Object(object any, parts ...Value) Value {
	return m.New(Traits{Kind: Object, Object: object}, parts...)
}

// With returns a changed copy of an atom.
func (m *Machine) With(a *Atom, change func(*Traits)) Value {
	traits := a.Traits
	change(&traits)
	return m.New(traits, a.Parts...)
}

// zero returns the zero value of a type.
func (m *Machine) zero(t types.Type) Value {
	switch {
	case gotype.IsBasic(t, types.IsBoolean):
		return m.Bool(false)
	case gotype.IsBasic(t, types.IsString):
		return m.Text("")
	case gotype.IsBasic(t, types.IsNumeric):
		return m.Int(0)
	}
	return m.Nil()
}

// Union returns the set of the atoms of all. An Unknown covers the zero value of a number or a string.
func Union(values ...Value) (all Value) {
	for i, v := range values {
		if len(all) == 0 {
			all = v
		} else if len(v) > 0 && !slices.Equal(all, v) {
			all = slices.Concat(append([]Value{all}, values[i:]...)...)
			slices.SortFunc(all, func(a, b *Atom) int { return a.id - b.id })
			if all = slices.Compact(all); slices.ContainsFunc(all, (*Atom).IsUnknown) {
				all = slices.DeleteFunc(all, func(a *Atom) bool { return a.Kind == Text && a.Text == "" || a.Kind == Int && a.Int == 0 })
			}
			break
		}
	}
	return all
}

// Map returns the union of what each atom gives.
func (v Value) Map(each func(*Atom) Value) Value {
	if len(v) == 1 {
		return each(v[0])
	}
	results := make([]Value, len(v))
	for i, a := range v {
		results[i] = each(a)
	}
	return Union(results...)
}

// Filter returns the atoms that are accepted.
func (v Value) Filter(accept func(*Atom) bool) Value {
	rejects := func(a *Atom) bool { return !accept(a) }
	if !slices.ContainsFunc(v, rejects) {
		return v
	}
	return slices.DeleteFunc(slices.Clone(v), rejects)
}

// NotNil returns the value without nil.
func (v Value) NotNil() Value { return v.Filter(func(a *Atom) bool { return a.Kind != Zero }) }

// Settled returns the value without the doubt of [Changed], if it has anything else.
func (v Value) Settled() Value {
	if known := v.Filter(func(a *Atom) bool { return a.Kind != Unknown || a.From != Changed }); len(known) > 0 {
		return known
	}
	return v
}

// Has reports whether the value has an atom of a kind.
func (v Value) Has(kind Kind) bool {
	return slices.ContainsFunc(v, func(a *Atom) bool { return a.Kind == kind })
}

// IsUnknown reports whether the atom can be anything.
func (a *Atom) IsUnknown() bool { return a.Kind == Unknown && a.From != Changed }

// isData is false for a function, an error and an object.
func (a *Atom) isData() bool {
	isCode := a.Kind == Object || a.Kind == Func || a.Kind == Boxed && (a.At.IsValid() || a.Parts[0].Has(Func))
	return !isCode && a.Kind != Zero
}

// hash adds values to a sum.
func hash(sum uint64, values ...Value) uint64 {
	for _, v := range values {
		for _, a := range v {
			sum = mix(sum, a.id)
		}
		sum = mix(sum, 0)
	}
	return sum
}

// mix is a step of SplitMix64.
func mix(sum uint64, n int) uint64 {
	sum += uint64(n)*0xd1342543de82ef95 + 0x9e3779b97f4a7c15
	sum = (sum ^ sum>>30) * 0xbf58476d1ce4e5b9
	sum = (sum ^ sum>>27) * 0x94d049bb133111eb
	return sum ^ sum>>31
}
