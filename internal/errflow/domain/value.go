package domain

import (
	"go/token"
	"go/types"
	"slices"
	"strconv"
)

// Nilness is what has been seen of whether a value is nil.
type Nilness uint8

// The degrees of nilness. A join takes the higher.
const (
	NotNil    Nilness = iota // proven
	NilUnseen                // no evidence either way, as for a parameter
	MaybeNil                 // seen to be nil on some path, or an unchecked result
)

// A Value is what the analysis knows of an expression.
type Value struct {
	// Origins are the errors that it is, holds, yields, or returns when called.
	Origins []*Origin
	// Texts are the errors whose text it contains.
	Texts []*Origin
	Nil   Nilness
	// Phrases are the constant strings that it can be or hold.
	Phrases []string
	Marks   []Mark
	Fields  []Field
	// Inputs are the parameters that it was computed from.
	Inputs Params
	// Const is the constant that it is, in Go syntax, or "".
	Const string

	// The rest has no meaning outside the package at hand.

	// Probe is what the value tells about errors, if it came from examining them.
	Probe *Probe
	// Aliases are the variables that it is a view of: a test of it narrows them too.
	Aliases []Ref
	// Pointees are the variables that it may point to, or write to.
	Pointees []Ref
	// Stamp tells one assignment to a variable from the next.
	Stamp token.Pos
	// Callee is the function that it is.
	Callee *Callee
	// Concrete is the type inside an interface value, or nil if that is not known.
	Concrete types.Type
}

// A Callee is a declared function with its receiver, or a function literal.
type Callee struct {
	// Func is a *types.Func, or nil for the literal that starts at Literal.
	Func     types.Object
	Receiver *Value
	Literal  token.Pos
}

// A Field is a struct field whose value is known.
type Field struct {
	Name  string
	Value *Value
	// Unset is the field's value on a path that has not set or tested it.
	Unset *Value
	// MayBeUnset is whether such a path has been joined.
	MayBeUnset bool
	// Unencoded is whether JSON leaves it out.
	Unencoded bool
}

// Bounds on what a value keeps.
const (
	MaxPhrases = 64
	// MaxPhraseBytes keeps prompts and queries out of values.
	MaxPhraseBytes = 200
	MaxFieldDepth  = 2
	maxFields      = 32
)

// Values that need no copy of their own.
var (
	// Nothing is a value with nothing to do with errors, such as a constant.
	Nothing = &Value{}
	// NilValue is the zero value of a pointer or an interface.
	NilValue = &Value{Nil: MaybeNil}
	// NilLiteral is the word nil.
	NilLiteral = &Value{Nil: MaybeNil}
	// Unfollowed is a value of which nothing is known.
	Unfollowed = &Value{Nil: NilUnseen, Inputs: Outside}
)

// With returns a changed copy.
func (v *Value) With(change func(*Value)) *Value {
	changed := *v
	change(&changed)
	return &changed
}

// WithOrigins returns a copy that has other origins.
func (v *Value) WithOrigins(origins []*Origin) *Value {
	return v.With(func(v *Value) { v.Origins = origins })
}

// WithNilness returns a copy that has another nilness.
func (v *Value) WithNilness(n Nilness) *Value { return v.With(func(v *Value) { v.Nil = n }) }

// PerhapsNil withdraws the proof that the value is not nil.
func (v *Value) PerhapsNil() *Value {
	if v.Nil != NotNil {
		return v
	}
	return v.WithNilness(NilUnseen)
}

// Detached returns the value without what ties it to a variable.
func (v *Value) Detached() *Value {
	if v.Probe == nil && len(v.Aliases) == 0 && v.Stamp == token.NoPos {
		return v
	}
	return v.With(func(v *Value) { v.Probe, v.Aliases, v.Stamp = nil, nil, token.NoPos })
}

// MapTexts applies change to the texts of the value and of its fields, and drops those that become nil.
func (v *Value) MapTexts(change func(*Origin) *Origin) *Value {
	texts, fields := MapOrigins(v.Texts, change), slices.Clone(v.Fields)
	for i, f := range fields {
		fields[i].Value = f.Value.MapTexts(change)
	}
	if slices.Equal(texts, v.Texts) && slices.Equal(fields, v.Fields) {
		return v
	}
	return v.With(func(v *Value) { v.Texts, v.Fields = texts, fields })
}

// Without returns the value without some of its texts, and of those of its fields.
func (v *Value) Without(drops func(*Origin) bool) *Value {
	return v.MapTexts(func(o *Origin) *Origin {
		if drops(o) {
			return nil
		}
		return o
	})
}

// MarksOf returns the value's marks of the given kinds.
func (v *Value) MarksOf(kinds ...MarkKind) []Mark { return MarksOf(v.Marks, kinds...) }

// HasMark reports whether the value has a mark of any of the kinds.
func (v *Value) HasMark(kinds ...MarkKind) bool { return HasMark(v.Marks, kinds...) }

// Spreading returns the marks that spread in any of the given ways.
func (v *Value) Spreading(ways Spread) []Mark {
	return Filter(v.Marks, func(m Mark) bool { return m.Kind.Spread&ways != 0 })
}

// Unmarked returns the value without the marks that end in the given way.
func (v *Value) Unmarked(end Spread) *Value {
	return v.With(func(v *Value) { v.Marks = Filter(v.Marks, func(m Mark) bool { return m.Kind.Spread&end == 0 }) })
}

// Marked returns a copy with more marks.
func (v *Value) Marked(marks ...Mark) *Value {
	if len(marks) == 0 {
		return v
	}
	return v.With(func(v *Value) { v.Marks = Union(v.Marks, marks, MaxMarks) })
}

// Tagged returns the value with a tag on each of its origins.
func (v *Value) Tagged(kind TagKind) *Value {
	return v.WithOrigins(ChangeOrigins(v.Origins, func(o *Origin) { o.AddTag(Tag{Kind: kind}) }))
}

// Int returns the integer constant that the value is.
func (v *Value) Int() (n int, ok bool) {
	n, err := strconv.Atoi(v.Const)
	return n, err == nil
}

// Classes returns the ways in which the value, which may be nil, can be a failure or a response.
func (v *Value) Classes() (classes Classes) {
	if v != nil {
		for _, o := range v.Origins {
			classes |= o.May
		}
	}
	return classes
}

// Narrowing sums up what the tests so far have shown of the value.
func (v *Value) Narrowing() (n Narrowing) {
	for _, o := range v.Origins {
		n = n.Or(o.Narrowing)
	}
	if v.Nil != NotNil {
		n.May, n.Sure = n.May|NilClass, n.Sure|NilClass
	}
	return n
}

// AsSentinel returns the one sentinel that the value is, or nil.
func (v *Value) AsSentinel() *Origin {
	if len(v.Origins) == 1 && v.Origins[0].Bare && v.Origins[0].Sentinel != nil {
		return v.Origins[0]
	}
	return nil
}

// HasFailed reports whether the value, which may be nil, is an error that is sure to be there.
func (v *Value) HasFailed() bool { return v != nil && v.Nil == NotNil && len(v.Origins) > 0 }

// Field returns a known field, or nil.
func (v *Value) Field(name string) *Field {
	if i := slices.IndexFunc(v.Fields, func(f Field) bool { return f.Name == name }); i >= 0 {
		return &v.Fields[i]
	}
	return nil
}

// WithField returns a copy in which a field is set.
func (v *Value) WithField(f Field) *Value {
	f.Value, f.Unset = f.Value.Shallow(MaxFieldDepth-1), f.Unset.Shallow(0)
	return v.With(func(v *Value) {
		v.Fields = slices.Clone(v.Fields)
		if old := v.Field(f.Name); old != nil {
			old.Value, old.MayBeUnset = f.Value, false
		} else if len(v.Fields) < maxFields {
			v.Fields = append(v.Fields, f)
		}
	})
}

// Shallow forgets the fields nested deeper than depth, but for the text in them.
func (v *Value) Shallow(depth int) *Value {
	if len(v.Fields) == 0 {
		return v
	}
	return v.With(func(cut *Value) {
		cut.Fields = nil
		for _, f := range v.Fields {
			if depth > 0 {
				f.Value = f.Value.Shallow(depth - 1)
				cut.Fields = append(cut.Fields, f)
			} else if !f.Unencoded {
				cut.Texts = AllOrigins(cut.Texts, f.Value.Shallow(0).Texts)
			}
		}
	})
}

// IsNotable reports whether the value is worth keeping in a field or a fact.
func (v *Value) IsNotable() bool {
	return len(v.Origins)+len(v.Texts)+len(v.Phrases)+len(v.Marks)+len(v.Fields) > 0 || v.Callee != nil
}

// Narrow returns what is left of the value under n.
func (v *Value) Narrow(n Narrowing) *Value {
	narrowed := *v
	switch {
	case n.May&NilClass == 0:
		narrowed = *v.Unmarked(UntilNilTest)
		narrowed.Nil = NotNil
	case n.May == NilClass && v.Nil == NilUnseen:
		narrowed.Nil = MaybeNil
	}
	narrowed.Origins = NarrowOrigins(v.Origins, n)
	return &narrowed
}

// Contents gathers the value and its fields, as printing or encoding it does.
func (v *Value) Contents() *Value {
	all := &Value{Origins: v.Origins, Texts: v.Texts, Marks: v.Marks, Phrases: v.Phrases, Inputs: v.Inputs}
	all.addContents(v.Fields)
	return all
}

// addContents stands apart so that [Value.Contents] is inlined, and most of its results need no allocation.
func (v *Value) addContents(fields []Field) {
	for _, f := range fields {
		inner := f.Value.Contents()
		v.Texts = AllOrigins(v.Texts, inner.Texts)
		v.Phrases = Union(v.Phrases, inner.Phrases, MaxPhrases)
		v.Marks = Union(v.Marks, inner.Spreading(IntoText), MaxMarks)
	}
}
