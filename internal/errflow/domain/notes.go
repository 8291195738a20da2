package domain

import "slices"

// Trackers keep their knowledge in tags, which travel with an origin, and in marks,
// which travel with a value. Each declares kinds of its own.

// A Tag is a property of an origin. It survives a join only if both sides have it.
type Tag struct {
	Kind TagKind
	// Inputs, if set, are the parameters that the property depends on. The tag
	// lasts through a call while parameters alone are passed for them.
	Inputs Params
}

// A TagKind is the kind of a Tag.
type TagKind struct {
	Name string
	// Notable keeps a plain error with this tag from being left out of a large set.
	Notable bool
	// Wraps marks the tag of a wrapper around the error. The wrapped error is an origin
	// apart from the bare one, and what takes the place of a placeholder is wrapped too.
	Wraps bool
}

// Wrappers returns the origin's tags that stand for a wrapper.
func (o *Origin) Wrappers() []Tag { return Filter(o.Tags, func(t Tag) bool { return t.Kind.Wraps }) }

func (o *Origin) sameWrappers(p *Origin) bool {
	lacks := func(o, p *Origin) bool {
		return slices.ContainsFunc(p.Tags, func(t Tag) bool { return t.Kind.Wraps && !o.Has(t.Kind) })
	}
	return !lacks(o, p) && !lacks(p, o)
}

// Tag returns the origin's tag of a kind.
func (o *Origin) Tag(kind TagKind) (Tag, bool) {
	if i := slices.IndexFunc(o.Tags, func(t Tag) bool { return t.Kind == kind }); i >= 0 {
		return o.Tags[i], true
	}
	return Tag{}, false
}

// Has reports whether the origin has a tag of a kind.
func (o *Origin) Has(kind TagKind) bool {
	_, ok := o.Tag(kind)
	return ok
}

// AddTag tags an origin under construction, unless it has a tag of that kind.
func (o *Origin) AddTag(tag Tag) {
	if !o.Has(tag.Kind) {
		o.Tags = append(slices.Clip(o.Tags), tag)
	}
}

// MapTagInputs restates what tags depend on, and drops those that then depend on more than parameters.
func MapTagInputs(tags []Tag, restate func(Params) Params) (restated []Tag) {
	for _, t := range tags {
		if t.Inputs != 0 {
			t.Inputs = restate(t.Inputs)
			if !t.Inputs.AreAlone() {
				continue
			}
		}
		restated = append(restated, t)
	}
	return restated
}

func joinTags(a, b []Tag) (joined []Tag) {
	if slices.Equal(a, b) {
		return a
	}
	for _, t := range a {
		if i := slices.IndexFunc(b, func(u Tag) bool { return u.Kind == t.Kind }); i >= 0 {
			joined = append(joined, Tag{t.Kind, t.Inputs | b[i].Inputs})
		}
	}
	return joined
}

// A Mark is a property of a value, or of a call of a function.
type Mark struct {
	Kind MarkKind
	// Param is the parameter of a [ParamMark] or a [ResultMark].
	Param int
	// Classes are the failures that the mark is about, if it is about some.
	Classes Classes
	// Name describes the source, and Step locates it.
	Name string
	Step Step
}

// A MarkKind is the kind of a Mark.
type MarkKind struct {
	Name   string
	Spread Spread
}

// A Spread says where a mark goes. Every mark goes with its value, through variables, calls and returns.
type Spread uint16

// The ways of spreading.
const (
	IntoText       Spread = 1 << iota // to any text that the value is printed or put into
	IntoElements                      // to its elements, and to what it points to
	IntoDerived                       // to a slice of it, and to any text or number computed from it
	IntoGlobals                       // to the uses of a package-level variable that starts with it
	IntoDefinition                    // from a function to the use that defines an action with it
	UntilReturn                       // not out of its function
	UntilNilTest                      // not past a test that it is not nil
	NamedAfterCall                    // out of a function under that function's name
	PlacedAtCall                      // out of a function as if the call were its source
)

// BesideFailure tags the text in a result that is returned with an error.
var BesideFailure = TagKind{Name: "beside a failure"}

// Remote tags the error of a request to a database or a server, or of decoding what one or a model has answered.
var Remote = TagKind{Name: "remote"}

// IsRemote reports whether o is the error of a request to a database, a server or a provider.
func (o *Origin) IsRemote() bool { return o.Incidental || o.Provider != "" || o.Has(Remote) }

// OfFlow tags the error of a call that runs one of the program's flows.
var OfFlow = TagKind{Name: "of a flow"}

// ParamMark stands for the marks of what a caller passes.
var ParamMark = MarkKind{Name: "parameter"}

// ResultMark stands for the first result of the function that a caller passes.
var ResultMark = MarkKind{Name: "result of a parameter", Spread: UntilNilTest}

// PassesForStatus marks a method As that gives a status error: of the one status in the mark's classes, or of one that it computes.
var PassesForStatus = MarkKind{Name: "passes for a status error"}

// MaxMarks bounds the marks of a value.
const MaxMarks = 16

// MarksOf returns the marks of the given kinds.
func MarksOf(marks []Mark, kinds ...MarkKind) []Mark {
	return Filter(marks, func(m Mark) bool { return slices.Contains(kinds, m.Kind) })
}

// HasMark reports whether any of the marks is of any of the kinds.
func HasMark(marks []Mark, kinds ...MarkKind) bool {
	return slices.ContainsFunc(marks, func(m Mark) bool { return slices.Contains(kinds, m.Kind) })
}
