package errflow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// Nilness is what has been seen of whether a value is nil.
type Nilness uint8

// The degrees of nilness. A join takes the higher.
const (
	NotNil    Nilness = iota // proven
	NilUnseen                // no evidence either way, as for a parameter
	MaybeNil                 // seen to be nil on some path, or an unchecked result
)

// Params is a set of parameters, by their number. A function literal's
// parameters are numbered after those of the functions around it.
type Params uint64

const (
	// outside stands for everything that is not a parameter or a constant.
	outside Params = 1
	// FlowInput stands for the input of a function that is used as a flow.
	FlowInput Params = 1 << 63
	maxParams        = 62
)

func paramSet(param int) Params { return 1 << param }

func (set Params) has(param int) bool { return set&paramSet(param) != 0 }

// alone reports whether the set has parameters and nothing else.
func (set Params) alone() bool { return set != 0 && set&outside == 0 }

// A Value is what the analysis knows of an expression. Values are shared and never change.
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

	// The rest has no meaning outside the function at hand.

	// probe is what the value tells about errors, if it came from examining them.
	probe *probe
	// alias is the variable that it is a view of: a test of either narrows both.
	alias *link
	// stamp tells one assignment to a variable from the next.
	stamp token.Pos
	// callee is the function that it is.
	callee *callee
	// concrete is the dynamic type of an interface value.
	concrete types.Type
}

// A callee is a declared function with its receiver, or a function literal.
type callee struct {
	fn       *types.Func
	receiver *Value
	literal  *ast.FuncLit
}

// A Field is a struct field whose value is known.
type Field struct {
	Name  string
	Value *Value
	// Unset is the field's value on a path that has not set or tested it.
	Unset *Value
}

// A Mark is a property that travels with a value.
type Mark struct {
	Kind MarkKind
	// Param is the parameter of a markParam.
	Param int
	// Name describes the source, and Step locates it.
	Name string
	Step Step
}

// A MarkKind is the kind of a Mark.
type MarkKind uint8

const (
	markParam     MarkKind = iota // has the marks of what a caller passes
	markSecret                    // holds a credential
	markFresh                     // differs each time its source is evaluated
	markWriter                    // writes to an HTTP response
	markUnchecked                 // may be nil although the call succeeded
	markExecution                 // reports on an execution that may have failed
	markNoContext                 // a request that nothing can cancel
	markFreshKey                  // a function that makes a new idempotency key on each call
)

// Bounds on what a value keeps.
const (
	maxPhrases    = 64
	maxMarks      = 16
	maxFields     = 16
	maxFieldDepth = 2
)

var (
	nothing    = &Value{}
	nilValue   = &Value{Nil: MaybeNil}
	unfollowed = &Value{Nil: NilUnseen, Inputs: outside}
)

// NeverNil reports whether the value is proven not to be nil.
func (v *Value) NeverNil() bool { return v.Nil == NotNil }

// DynamicType is the type inside an interface value, or nil if that is not known.
func (v *Value) DynamicType() types.Type { return v.concrete }

func (v *Value) with(change func(*Value)) *Value {
	changed := *v
	change(&changed)
	return &changed
}

// perhapsNil withdraws the proof that the value is not nil.
func (v *Value) perhapsNil() *Value {
	if v.Nil != NotNil {
		return v
	}
	return v.with(func(v *Value) { v.Nil = NilUnseen })
}

// detached returns the value without what ties it to a variable.
func (v *Value) detached() *Value {
	if v.probe == nil && v.alias == nil && v.stamp == token.NoPos {
		return v
	}
	return v.with(func(v *Value) { v.probe, v.alias, v.stamp = nil, nil, token.NoPos })
}

func (v *Value) marks(kinds ...MarkKind) []Mark {
	return filter(v.Marks, func(m Mark) bool { return slices.Contains(kinds, m.Kind) })
}

func (v *Value) marked(marks ...Mark) *Value {
	return v.with(func(v *Value) { v.Marks = union(v.Marks, marks, maxMarks) })
}

func (v *Value) field(name string) *Field {
	if i := slices.IndexFunc(v.Fields, func(f Field) bool { return f.Name == name }); i >= 0 {
		return &v.Fields[i]
	}
	return nil
}

func (v *Value) withField(f Field) *Value {
	f.Value, f.Unset = f.Value.shallow(maxFieldDepth-1), f.Unset.shallow(0)
	return v.with(func(v *Value) {
		v.Fields = slices.Clone(v.Fields)
		if old := v.field(f.Name); old != nil {
			old.Value = f.Value
		} else if len(v.Fields) < maxFields {
			v.Fields = append(v.Fields, f)
		}
	})
}

// withFieldsChanged is a value of type t after a call that may have set its fields.
func (v *Value) withFieldsChanged(t types.Type, pkg *types.Package) *Value {
	return v.with(func(changed *Value) {
		changed.Fields = slices.Clone(v.Fields)
		for i, f := range v.Fields {
			other := &Value{Origins: f.Unset.Origins, Nil: NilUnseen}
			if field, _, _ := types.LookupFieldOrMethod(t, true, pkg, f.Name); field != nil && types.IsInterface(field.Type()) {
				other.Nil = MaybeNil // enough doubt to withhold a fix; for a pointer it would be a finding
			}
			changed.Fields[i].Value = join(f.Value, other)
		}
	})
}

// shallow forgets the fields nested deeper than depth.
func (v *Value) shallow(depth int) *Value {
	if len(v.Fields) == 0 {
		return v
	}
	return v.with(func(cut *Value) {
		cut.Fields = nil
		for _, f := range v.Fields {
			if depth > 0 {
				cut.Fields = append(cut.Fields, Field{f.Name, f.Value.shallow(depth - 1), f.Unset})
			}
		}
	})
}

// isNotable reports whether the value is worth keeping in a field or a fact.
func (v *Value) isNotable() bool {
	return len(v.Origins)+len(v.Texts)+len(v.Phrases)+len(v.Marks)+len(v.Fields) > 0 || v.callee != nil
}

func (v *Value) narrow(n Narrowing) *Value {
	return v.with(func(narrowed *Value) {
		narrowed.Origins = narrowOrigins(v.Origins, n)
		switch {
		case n.May&classNil == 0:
			narrowed.Nil = NotNil
			narrowed.Marks = filter(v.Marks, func(m Mark) bool { return m.Kind != markUnchecked })
		case n.May == classNil && v.Nil == NilUnseen:
			narrowed.Nil = MaybeNil
		}
	})
}

// join returns a value that covers both, and a itself if it covers b. A nil *Value covers nothing.
func join(a, b *Value) *Value {
	if a == nil || a == b {
		return b
	}
	if b == nil {
		return a
	}
	j := *a
	var newOrigins, newTexts, newFields bool
	j.Origins, newOrigins = joinOrigins(a.Origins, b.Origins)
	j.Texts, newTexts = joinOrigins(a.Texts, b.Texts)
	j.Fields, newFields = joinFields(a, b)
	j.Phrases = union(a.Phrases, b.Phrases, maxPhrases)
	j.Marks = union(a.Marks, b.Marks, maxMarks)
	j.Nil, j.Inputs = max(a.Nil, b.Nil), a.Inputs|b.Inputs
	j.probe, j.alias = joinProbes(a.probe, b.probe), joinAliases(a.alias, b.alias)
	if a.stamp != b.stamp {
		j.stamp = token.NoPos
	}
	if a.callee != nil && (b.callee == nil || a.callee.fn != b.callee.fn || a.callee.literal != b.callee.literal) {
		j.callee = nil
	}
	if a.concrete != nil && (b.concrete == nil || !types.Identical(a.concrete, b.concrete)) {
		j.concrete = nil
	}
	if !newOrigins && !newTexts && !newFields && len(j.Phrases) == len(a.Phrases) && len(j.Marks) == len(a.Marks) &&
		j.Nil == a.Nil && j.Inputs == a.Inputs && j.probe == a.probe && j.alias == a.alias &&
		j.stamp == a.stamp && j.callee == a.callee && j.concrete == a.concrete {
		return a
	}
	return &j
}

func joinFields(a, b *Value) (fields []Field, changed bool) {
	for _, f := range a.Fields {
		other := f.Unset
		if g := b.field(f.Name); g != nil {
			other = g.Value
		}
		joined := join(f.Value, other)
		changed = changed || joined != f.Value
		fields = append(fields, Field{f.Name, joined, f.Unset})
	}
	for _, g := range b.Fields {
		if a.field(g.Name) == nil && len(fields) < maxFields {
			fields, changed = append(fields, Field{g.Name, join(g.Value, g.Unset), g.Unset}), true
		}
	}
	return fields, changed
}

func joinAll(values []*Value) *Value {
	var all *Value
	for _, v := range values {
		all = join(all, v.detached())
	}
	if all == nil {
		return nothing
	}
	return all
}

// contents gathers the value and its fields, as printing or encoding it does.
func (v *Value) contents() *Value {
	all := &Value{Origins: v.Origins, Texts: v.Texts, Marks: v.Marks, Phrases: v.Phrases, Inputs: v.Inputs}
	for _, f := range v.Fields {
		inner := f.Value.contents()
		all.Texts = allOrigins(all.Texts, inner.Texts)
		all.Phrases = union(all.Phrases, inner.Phrases, maxPhrases)
		all.Marks = union(all.Marks, inner.marks(markSecret, markFresh), maxMarks)
	}
	return all
}
