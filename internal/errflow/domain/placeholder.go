package domain

import (
	"math/bits"
	"slices"
	"strings"
)

// A Symbol names a place whose errors only the whole program decides: an
// interface's method, a field, a variable, or a parameter.
type Symbol string

// Indirect narrows the symbol of a parameter to what it gets in calls through an
// interface or a function value. A summary already tells what direct calls give.
func (s Symbol) Indirect() Symbol { return s + " indirect" }

// The symbol of a generic interface's method ends in its type arguments, or in one of these.
const (
	// EveryInstance stands in a conversion in generic code, which serves all instances.
	EveryInstance = "[*]"
	// SomeInstance stands in a call in generic code.
	SomeInstance = "[?]"
)

// CutInstance divides the symbol of a generic interface's method before its type arguments.
func (s Symbol) CutInstance() (method Symbol, instance string, ok bool) {
	if at := strings.Index(string(s), "["); at >= 0 && strings.HasSuffix(string(s), "]") {
		return s[:at], string(s[at:]), true
	}
	return s, "", false
}

// A Placeholder makes an origin stand for errors that come from elsewhere. A call
// replaces a parameter's, and the link step replaces a symbol's.
type Placeholder struct {
	// Param counts from 1. It stands for the errors that a caller passes or, with
	// AsText, for those whose text the argument holds.
	Param  int
	AsText bool
	// Field narrows AsText to a path of the argument's fields, and Encoded to what JSON shows.
	Field   string
	Encoded bool
	// Search is set for the text in an error of a type that was looked for. There is none unless the type is found.
	Search Search
	// MayBeNonError marks a parameter of type any.
	MayBeNonError bool
	// StatusParam, counted from 1, is the parameter that holds the sentinel or status name.
	StatusParam int

	Symbol Symbol
	// Arguments holds, for a call of an interface's method, what each operand is computed from.
	Arguments []Params
	Keep      Keep
}

// A Search is errors.As or an assertion that looks for a type among the errors behind a symbol.
type Search struct {
	// Type is a [TypeID].
	Type  string
	Among Symbol
}

// OfCallback tags the placeholder for the failures of a function that is a parameter.
var OfCallback = TagKind{Name: "of a callback"}

// A Keep says which of the origins behind a placeholder count.
type Keep uint8

// The choices.
const (
	KeepAll       Keep = iota
	KeepProviders      // the error was turned into text, which leaves its HTTP code as unclassified as before
	KeepFlows          // the value is a flow that is being run
)

// IsPlaceholder reports whether the origin stands for others.
func (o *Origin) IsPlaceholder() bool { return o.Param != 0 || o.Symbol != "" }

// Fill returns what the placeholder o makes of an error that takes its place, or nil.
func (o *Origin) Fill(actual *Origin) *Origin {
	switch {
	case o.Keep == KeepAll:
	case actual.IsPlaceholder():
		actual = actual.With(func(actual *Origin) { actual.Keep = max(actual.Keep, o.Keep) })
	case o.Keep == KeepProviders && actual.Provider == "", o.Keep == KeepFlows && !actual.IsFlow:
		return nil
	}
	for _, wrapper := range o.Wrappers() {
		actual = actual.With(func(actual *Origin) { actual.AddTag(wrapper) })
	}
	if o.MayBeConverted {
		actual = actual.With(func(actual *Origin) { actual.MayBeConverted = true })
	}
	if o.IsWrapped {
		actual = actual.Wrapped()
	}
	if o.Muted {
		actual = actual.Mute()
	}
	return actual.WrappedIn(o.MayMatch...).Quoting(o.Quotes).Narrow(o.Narrowing)
}

// FillLinked is [Origin.Fill] for an error that the link step has found. Its
// trail goes on through the placeholder's, and its tags are restated for the call.
func (o *Origin) FillLinked(actual *Origin) *Origin {
	if actual = o.Fill(actual); actual == nil {
		return nil
	}
	return actual.With(func(filled *Origin) {
		filled.IsVariable = false
		if !o.AsText {
			filled.Source = o.Source
		}
		for _, step := range o.Trail {
			filled.Trail = extended(filled.Trail, step)
		}
		if o.Arguments != nil {
			filled.Tags = MapTagInputs(filled.Tags, inputsOfOperands(o.Arguments))
		}
	})
}

// inputsOfOperands restates the parameters of an implementation as those of its caller.
func inputsOfOperands(operands []Params) func(Params) Params {
	return func(set Params) (inputs Params) {
		for i, operand := range operands {
			if set.Has(i + 1) {
				inputs |= operand
			}
		}
		return inputs
	}
}

func joinArguments(a, b []Params) []Params {
	if slices.Equal(a, b) {
		return a
	}
	joined := make([]Params, max(len(a), len(b)))
	copy(joined, a)
	for i, set := range b {
		joined[i] |= set
	}
	return joined
}

// Params is a set of parameters, by their number. A function literal's
// parameters are numbered after those of the functions around it.
type Params uint64

const (
	// Outside stands for everything that is not a parameter or a constant.
	Outside Params = 1
	// FlowInput stands for the input of a function that is used as a flow.
	FlowInput Params = 1 << 63
	// MaxParams bounds the parameters of a function and its literals.
	MaxParams = 62
)

// ParamSet is the set of one parameter.
func ParamSet(param int) Params { return 1 << param }

// Has reports whether the set holds a parameter.
func (set Params) Has(param int) bool { return set&ParamSet(param) != 0 }

// AreAlone reports whether the set has parameters and nothing else.
func (set Params) AreAlone() bool { return set != 0 && set&Outside == 0 }

// First returns the lowest parameter of a set that [Params.AreAlone].
func (set Params) First() int { return bits.TrailingZeros64(uint64(set)) }
