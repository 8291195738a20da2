package domain

import (
	"reflect"
	"slices"
)

// A Summary is what a function does, in terms of its parameters.
type Summary struct {
	// The parameters are numbered Base+1 to Base+Count, a receiver first.
	Base, Count int

	Results []*Value
	// Yields are the errors that an iterator passes to its yield function.
	Yields []*Origin
	// YieldedTexts are those whose text is in the other values that it passes.
	YieldedTexts []*Origin
	// NilWith holds the parameters that make the error result nil by being nil.
	NilWith Params
	// Logged holds the parameters that go nowhere but to a log.
	Logged   Params
	Effects  []Effect
	Verdicts []Verdict
	Fillings []Filling
	// Formatter is set if the function builds an error from a format and its operands.
	Formatter Formatter
	// Marks are what trackers have noted about calling it. The function has them as a value too.
	Marks []Mark

	// Formula is the result of a predicate, as a *cond.Term, or nil.
	Formula any
	// Impure is whether a condition in it depends on more than the parameters.
	Impure       bool
	NeverReturns bool
	// Recovers is whether it calls recover itself, and so stops a panic if it is deferred.
	Recovers bool
	// Abstract marks a method of an interface, which has nothing else in its summary.
	Abstract bool
}

// An Effect is a use of a parameter.
type Effect struct {
	// Subject is the parameter, as narrowed on the way to the use.
	Subject *Origin
	// Use has no origins and no marks: each call supplies them.
	Use Use
}

// A Filling is the text that a function leaves in a field of the struct that a parameter points to.
type Filling struct {
	Param int
	Field string
	Texts []*Origin
}

// A Verdict relates a result to a parameter, as for a predicate on errors.
type Verdict struct {
	Result, Param int
	Cases         []Case
}

// IsInformative reports whether the result tells anything about the parameter.
func (v Verdict) IsInformative() bool {
	cases := Filter(v.Cases, func(c Case) bool { return c.When.May != 0 })
	return slices.ContainsFunc(cases, func(c Case) bool { return c.When.May != cases[0].When.May })
}

// A Style says how a constructor of errors treats its operands.
type Style uint8

// The styles.
const (
	NoStyle        Style = iota
	TextError            // a message and no format, as in errors.New
	TextErrorf           // a format with no %w
	FmtErrorf            // wraps under %w
	StatusErrorf         // wraps under %w, and gives a status
	OldError             // gives a status, and wraps its last error under any verb
	OldTextError         // gives a status, and wraps nothing
	OldPublicError       // gives a status to a message with no format
)

// GivesStatus reports whether the new error has a status of its own.
func (s Style) GivesStatus() bool { return s >= StatusErrorf }

// A Formatter locates the format of an Errorf-like helper. Its operands are the last parameter.
type Formatter struct {
	Style  Style
	Format int
	// Shared is whether it does more than return the error, such as logging with the same format, or adding a cause.
	Shared bool
}

// maxEffects bounds the effects of a function that lead into a conduit, and the others. Those on data may fill half of these.
const maxEffects = 32

// Owns reports whether a parameter is the function's own, and not that of a function around it.
func (s *Summary) Owns(param int) bool { return s.Base < param && param <= s.Base+s.Count }

// Merge adds a later interpretation of the function, and reports whether callers must be redone.
func (s *Summary) Merge(next *Summary) (changed bool) {
	old := *s
	*s = *next
	s.Results, s.NilWith = slices.Clone(next.Results), old.NilWith|next.NilWith
	for i, v := range old.Results {
		if v != Unreached {
			s.Results[i] = Join(v, s.Results[i])
		}
	}
	s.Yields, _ = JoinOrigins(old.Yields, next.Yields)
	return !s.isAlike(&old)
}

// Unreached is a result of a function that has not been seen to return.
var Unreached = new(Value)

// isAlike reports whether callers cannot tell two summaries of one function apart.
func (s *Summary) isAlike(t *Summary) bool {
	return slices.Equal(s.Results, t.Results) && slices.Equal(s.Yields, t.Yields) && s.NilWith == t.NilWith && s.Logged == t.Logged &&
		s.Formatter == t.Formatter && s.Impure == t.Impure && s.NeverReturns == t.NeverReturns && slices.Equal(s.Marks, t.Marks) &&
		slices.EqualFunc(s.Verdicts, t.Verdicts, func(a, b Verdict) bool { return equalCases(a.Cases, b.Cases) }) &&
		slices.EqualFunc(s.Fillings, t.Fillings, func(a, b Filling) bool { return len(a.Texts) == len(b.Texts) }) &&
		slices.EqualFunc(s.Effects, t.Effects, func(a, b Effect) bool {
			return a.Subject.equal(b.Subject.Narrowing) && len(a.Use.Phrases) == len(b.Use.Phrases) && len(a.Use.Result) == len(b.Use.Result)
		})
}

// AddEffect adds an effect, or widens one that callers could not tell from it.
func (s *Summary) AddEffect(e Effect) {
	i, count := slices.IndexFunc(s.Effects, e.isAlike), 0
	for j := range s.Effects {
		if (s.Effects[j].Use.Conduit() == "") == (e.Use.Conduit() == "") {
			count++
		}
	}
	switch {
	case i >= 0:
		old := &s.Effects[i]
		old.Subject = old.Subject.With(func(o *Origin) { o.Narrowing, o.Tags = o.Or(e.Subject.Narrowing), joinTags(o.Tags, e.Subject.Tags) })
		old.Use.Phrases = Union(old.Use.Phrases, e.Use.Phrases, MaxPhrases)
		old.Use.PhraseParams |= e.Use.PhraseParams
	case count < maxEffects/2 || (count < maxEffects && (!e.Subject.IsData() || e.Use.Conduit() != "")):
		s.Effects = append(s.Effects, e)
	}
}

func (e Effect) isAlike(f Effect) bool {
	a, b := &e.Use, &f.Use
	if reflect.TypeOf(a.Detail) != reflect.TypeOf(b.Detail) || a.Helper.KnownErrorIn != b.Helper.KnownErrorIn ||
		e.Subject.Param != f.Subject.Param || e.Subject.AsText != f.Subject.AsText || !e.Subject.sameWrappers(f.Subject) ||
		e.Subject.Field != f.Subject.Field || e.Subject.Encoded != f.Subject.Encoded {
		return false
	}
	return a.Detail.(Inherited).IsAlike(b.Detail) || (a.Helper.Step.Place == b.Helper.Step.Place && a.Detail == b.Detail)
}
