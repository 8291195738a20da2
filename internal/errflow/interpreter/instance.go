package interpreter

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/library"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// An instance is a summary applied to the arguments of one call.
type instance struct {
	*domain.Summary
	in   *Interpreter
	node ast.Node
	name string
	args []source.Operand
	// lossy holds the places at which this call turns an error's text into a new error.
	lossy []domain.Place
}

func (inst *instance) arg(param int) source.Operand {
	if i := param - inst.Base - 1; i >= 0 && i < len(inst.args) {
		return inst.args[i]
	}
	return source.Operand{Value: domain.Unfollowed}
}

// inputs restates a set of the callee's parameters as what the arguments were computed from.
func (inst *instance) inputs(set domain.Params) domain.Params {
	var replaced domain.Params
	for param := inst.Base + 1; inst.Owns(param); param++ {
		if set.Has(param) {
			set, replaced = set&^domain.ParamSet(param), replaced|inst.arg(param).Inputs
		}
	}
	return set | replaced
}

// origins restates the callee's origins for this call.
func (inst *instance) origins(origins []*domain.Origin) (all []*domain.Origin) {
	var step domain.Step
	for _, o := range origins {
		if quotes := o.Quotes; len(quotes) > 0 {
			o = o.Unquoted().Quoting(inst.origins(quotes))
		}
		switch {
		case inst.Owns(o.Param) && o.AsText:
			all = append(all, inst.unlessWithheld(o, inst.texts(o))...)
		case inst.Owns(o.Param):
			all = append(all, inst.unlessWithheld(o, domain.MapOrigins(inst.arg(o.Param).Origins, o.Fill))...)
		case o.Param != 0 || o.AsText:
			all = append(all, o)
		case !library.IsRuledOut(o, inst.arg):
			o = inst.restated(o)
			if inst.name != literalName {
				if step.Syntax() == nil {
					step = inst.in.Step(inst.node, "it comes back from "+inst.name)
				}
				o = o.Through(step, inst.name)
			}
			all = append(all, inst.withStatus(o)...)
		}
	}
	return domain.AllOrigins(all)
}

// restated gives an origin's references to parameters their meaning at this call.
func (inst *instance) restated(o *domain.Origin) *domain.Origin {
	isLossy := o.IsOrdinary() && slices.Contains(inst.lossy, o.Start())
	if len(o.Tags) == 0 && o.Arguments == nil && !isLossy {
		return o
	}
	return o.With(func(o *domain.Origin) {
		o.Lossy = o.Lossy || isLossy
		o.Tags, o.Arguments = domain.MapTagInputs(o.Tags, inst.inputs), slices.Clone(o.Arguments)
		for i, set := range o.Arguments {
			o.Arguments[i] = inst.inputs(set)
		}
	})
}

// withStatus fills in the status that a helper takes as a parameter.
func (inst *instance) withStatus(o *domain.Origin) []*domain.Origin {
	if !inst.Owns(o.StatusParam) {
		return []*domain.Origin{o}
	}
	return domain.MapOrigins(inst.in.lib.SentinelsOf(inst.arg(o.StatusParam)), func(sentinel *domain.Origin) *domain.Origin {
		return o.With(func(o *domain.Origin) { o.TakeStatus(sentinel) })
	})
}

func (inst *instance) value(v *domain.Value) *domain.Value {
	result := &domain.Value{
		Origins: inst.origins(v.Origins), Texts: inst.resultTexts(v.Texts),
		Nil: v.Nil, Phrases: v.Phrases, Inputs: inst.inputs(v.Inputs), Const: v.Const, Concrete: v.Concrete,
	}
	if inst.Impure {
		result.Inputs |= domain.Outside
	}
	for _, m := range v.Marks {
		marks := []domain.Mark{m}
		switch {
		case m.Kind == domain.ParamMark && inst.Owns(m.Param):
			marks = inst.arg(m.Param).Marks
			result.Phrases = domain.Union(result.Phrases, inst.arg(m.Param).Phrases, domain.MaxPhrases)
		case m.Kind == domain.ResultMark && inst.Owns(m.Param):
			passed := inst.in.resultOf(inst.node, inst.arg(m.Param))
			marks, result.Texts = passed.Marks, domain.AllOrigins(result.Texts, passed.EncodedTexts())
		case m.Kind.Spread&domain.PlacedAtCall != 0:
			marks[0].Name, marks[0].Step = inst.name, inst.in.Step(inst.node, "it comes from "+inst.name)
		case m.Kind.Spread&domain.NamedAfterCall != 0 && inst.name != literalName:
			marks[0].Name = inst.name
		}
		result.Marks = domain.Union(result.Marks, marks, domain.MaxMarks)
	}
	for _, f := range v.Fields {
		f.Value, f.Unset = inst.value(f.Value).Shallow(domain.MaxFieldDepth-1), inst.value(f.Unset)
		result.Fields = append(result.Fields, f)
	}
	return result
}

// results returns the values of the call.
func (inst *instance) results(errorResult int) []*domain.Value {
	results := make([]*domain.Value, len(inst.Results))
	for i, v := range inst.Results {
		results[i] = inst.value(v)
		for param := inst.Base + 1; i == errorResult && inst.Owns(param); param++ {
			if inst.NilWith.Has(param) {
				results[i].Nil = max(results[i].Nil, inst.arg(param).Nil)
			}
		}
	}
	for _, v := range inst.Verdicts {
		if tests := inst.tests(v); len(tests) > 0 {
			results[v.Result].Probe = &domain.Probe{Tests: append(results[v.Result].Probe.AllTests(), tests...)}
		}
	}
	return results
}

// tests applies a verdict to an error, or to a status or code that was read from one.
func (inst *instance) tests(v domain.Verdict) []domain.Test {
	arg := inst.arg(v.Param)
	if !isCodeType(arg.Type) {
		return domain.NewProbe(inst.in.SubjectsOf(arg), v.Cases...).AllTests()
	}
	return arg.Probe.MapCases(func(code domain.Case) (cases []domain.Case) {
		class := domain.ClassOfConstant(code.Constant)
		for _, c := range v.Cases {
			if c.When.May&class != 0 {
				when := code.When
				when.Matched = when.Matched || c.When.Matched
				if c.When.Sure&class == 0 {
					when.Sure = 0
				}
				cases = append(cases, domain.Case{Constant: c.Constant, When: when})
			}
		}
		return cases
	}).AllTests()
}

// errors returns what the function returns or yields as errors.
func (inst *instance) errors(errorResult int) []*domain.Origin {
	origins := inst.Yields
	if errorResult >= 0 && errorResult < len(inst.Results) {
		origins = slices.Concat(origins, inst.Results[errorResult].Origins)
	}
	return inst.origins(origins)
}

// texts returns the errors whose text the placeholder o stands for at this call.
func (inst *instance) texts(o *domain.Origin) []*domain.Origin {
	v := inst.arg(o.Param).Value
	for path := o.Field; path != ""; {
		name, rest, _ := strings.Cut(path, ".")
		known := v.Field(name)
		if known == nil {
			return wiring.PartOf(v.Texts, path, o.Symbol)
		}
		v, path = known.Value, rest
	}
	texts := v.Contents().Texts
	if o.Encoded && o.Field == "" {
		texts = library.Encoded([]source.Operand{inst.arg(o.Param)}).Texts
	} else if o.Encoded {
		texts = v.EncodedTexts()
	}
	if o.Field != "" {
		return domain.ChangeOrigins(texts, wiring.TagTextOnly)
	}
	return texts
}

// resultTexts restates the texts in a result. Of the errors that the callee has met, the caller gets nothing else.
func (inst *instance) resultTexts(texts []*domain.Origin) []*domain.Origin {
	return inst.origins(domain.MapOrigins(texts, func(o *domain.Origin) *domain.Origin {
		if o.IsError() && o.Param == 0 {
			return o.With(wiring.TagTextOnly)
		}
		return o
	}))
}
