package errflow

import (
	"go/ast"
	"go/types"
	"slices"
)

// A summary is what a function does, in terms of its parameters. It is also the function's fact.
type summary struct {
	// The parameters are numbered Base+1 to Base+Count, a receiver first.
	Base, Count int

	Results []*Value
	// Yields are the errors that an iterator passes to its yield function.
	Yields []*Origin
	// NilWith holds the parameters that make the error result nil by being nil.
	NilWith  Params
	Effects  []effect
	Verdicts []verdict
	// Formatter is set if the function builds an error from a format and its operands.
	Formatter formatter
	// FreshKey is where it makes an idempotency key anew on each call.
	FreshKey Step

	// Impure is whether a condition in it depends on more than the parameters.
	Impure       bool
	Waits        bool
	NeverReturns bool
}

// An effect is a [Use] of a parameter.
type effect struct {
	Kind UseKind
	// Subject is the parameter, as narrowed on the way to the use.
	Subject *Origin
	Step    Step
	Detail  Detail
}

// A verdict relates a result to a parameter, as for a predicate on errors.
type verdict struct {
	Result, Param int
	Cases         []Case
}

// A formatter locates the format of an Errorf-like helper. Its operands are the last parameter.
type formatter struct {
	Style  Style
	Format int
	// Shared is whether it does more than return the error, such as logging with the same format, or adding a cause.
	Shared bool
}

const maxEffects = 32

func (s *summary) owns(param int) bool { return s.Base < param && param <= s.Base+s.Count }

func paramCount(signature *types.Signature) int {
	if signature.Recv() != nil {
		return signature.Params().Len() + 1
	}
	return signature.Params().Len()
}

// emptySummary is where a recursive function starts from.
func emptySummary(signature *types.Signature) *summary {
	return &summary{
		Count:   min(paramCount(signature), maxParams),
		Results: slices.Repeat([]*Value{nothing}, signature.Results().Len()),
	}
}

// unknownSummary describes a function whose body cannot be followed.
func (p *program) unknownSummary(signature *types.Signature, at ast.Node, source string) *summary {
	s := emptySummary(signature)
	s.Impure = true
	for i := range s.Results {
		s.Results[i] = p.unknownResult(signature.Results().At(i).Type(), at, source)
	}
	return s
}

// unknownValue is a value of type t that could not be followed.
func (p *program) unknownValue(t types.Type, at ast.Node, source string) *Value {
	if isResponse(t) {
		return p.response(at, source)
	}
	if !carriesErrors(t) {
		return unfollowed
	}
	if element := elementType(t); element != nil {
		t = element
	}
	return &Value{Nil: NilUnseen, Inputs: outside, Origins: []*Origin{{
		Narrowing: only(classesOfType(t)), Made: Unknown, Open: true, Source: source,
		Trail: []Step{p.step(at, source+" could not be followed")},
	}}}
}

func unlikely(v *Value) *Value {
	return v.with(func(v *Value) {
		v.Origins = mapOrigins(v.Origins, func(o *Origin) *Origin { return o.with(func(o *Origin) { o.Unlikely = true }) })
	})
}

// unknownResult is an unknownValue that a call returned, so an error is nil on success.
func (p *program) unknownResult(t types.Type, at ast.Node, source string) *Value {
	v := p.unknownValue(t, at, source)
	if IsError(t) && types.IsInterface(t) {
		return v.with(func(v *Value) { v.Nil = MaybeNil })
	}
	return v
}

// response is an *http.Response, whose origin is narrowed by tests of its status code.
func (p *program) response(at ast.Node, source string) *Value {
	return &Value{Nil: NilUnseen, Inputs: outside, Origins: []*Origin{{
		Narrowing: only(anyHTTP), Source: source, Trail: []Step{p.step(at, "the response comes from "+source)},
	}}}
}

// merge adds a later interpretation of the function, and reports whether callers must be redone.
func (s *summary) merge(next *summary) (changed bool) {
	results := slices.Clone(s.Results)
	for i, v := range next.Results {
		if results[i] = join(results[i], v); results[i] != s.Results[i] {
			changed = true
		}
	}
	yields, newYields := joinOrigins(s.Yields, next.Yields)
	changed = changed || newYields || len(next.Effects) > len(s.Effects) || len(next.Verdicts) != len(s.Verdicts) ||
		next.Formatter != s.Formatter || next.Waits != s.Waits || next.Impure != s.Impure || next.NeverReturns != s.NeverReturns
	for i, v := range s.Results {
		if v == nothing {
			results[i] = next.Results[i] // a join would forget the callee of a function value
		}
	}
	*s = *next
	s.Results, s.Yields = results, yields
	return changed
}

func (s *summary) addEffect(e effect) {
	i := slices.IndexFunc(s.Effects, func(old effect) bool {
		// Callers see no difference between two places that flatten or send one parameter.
		interchangeable := e.Kind != Relabel && e.Kind != Publish && e.Kind != Retry && e.Kind != Flow
		return old.Kind == e.Kind && old.Subject.Param == e.Subject.Param && old.Subject.AsText == e.Subject.AsText &&
			old.Detail.Covered == e.Detail.Covered && old.Detail.Writer == e.Detail.Writer && (interchangeable || old.Step.Place == e.Step.Place)
	})
	switch {
	case i >= 0:
		old := &s.Effects[i]
		old.Subject = old.Subject.with(func(o *Origin) { o.Narrowing = o.or(e.Subject.Narrowing) })
		old.Detail.Phrases = union(old.Detail.Phrases, e.Detail.Phrases, maxPhrases)
		old.Detail.PhraseParams |= e.Detail.PhraseParams
	case len(s.Effects) < maxEffects:
		s.Effects = append(s.Effects, e)
	}
}

// summaryOf returns nil for a function whose body is not read.
func (p *program) summaryOf(fn *types.Func) *summary {
	fn = fn.Origin()
	s, ok := p.summaries[fn]
	if !ok && fn.Pkg() != nil && fn.Pkg() != p.pass.Pkg {
		if s = new(summary); !p.pass.ImportObjectFact(fn, s) {
			s = nil
		}
		p.summaries[fn] = s
	}
	return s
}
