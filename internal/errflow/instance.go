package errflow

import (
	"go/ast"
	"slices"
)

// An instance is a summary applied to the arguments of one call.
type instance struct {
	*summary
	in   *interpreter
	node ast.Node
	name string
	args []operand
}

func (inst *instance) arg(param int) operand {
	if i := param - inst.Base - 1; i >= 0 && i < len(inst.args) {
		return inst.args[i]
	}
	return operand{Value: unfollowed}
}

func (inst *instance) inputs(set Params) Params {
	var replaced Params
	for param := inst.Base + 1; inst.owns(param); param++ {
		if set.has(param) {
			set, replaced = set&^paramSet(param), replaced|inst.arg(param).Inputs
		}
	}
	return set | replaced
}

func (inst *instance) origins(origins []*Origin) (all []*Origin) {
	var step Step
	for _, o := range origins {
		switch {
		case inst.owns(o.Param) && o.AsText:
			all = append(all, inst.arg(o.Param).contents().Texts...)
		case inst.owns(o.Param):
			all = append(all, narrowOrigins(inst.arg(o.Param).Origins, o.Narrowing)...)
		case o.Param != 0:
			all = append(all, o)
		default:
			if o.Rejects != 0 {
				o = o.with(func(o *Origin) { o.Rejects = inst.rejects(o.Rejects) })
			}
			if inst.name != literalName {
				if step.node == nil {
					step = inst.in.step(inst.node, "it comes back from "+inst.name)
				}
				o = o.through(step, inst.name)
			}
			all = append(all, inst.withStatus(o)...)
		}
	}
	return allOrigins(all)
}

// rejects translates the parameters that a helper rejects. A helper that does
// work with a piece of the input checks its own preconditions, not the input.
func (inst *instance) rejects(set Params) Params {
	for param := inst.Base + 1; inst.Impure && inst.owns(param); param++ {
		if arg := inst.arg(param); set.has(param) && arg.Inputs != 0 && arg.Inputs != FlowInput && len(arg.marks(markParam)) == 0 {
			return 0
		}
	}
	if set = inst.inputs(set); !set.alone() {
		return 0
	}
	return set
}

// withStatus fills in the status that a helper takes as a parameter.
func (inst *instance) withStatus(o *Origin) []*Origin {
	if !inst.owns(o.StatusParam) {
		return []*Origin{o}
	}
	return mapOrigins(inst.in.sentinelsOf(inst.arg(o.StatusParam)), func(sentinel *Origin) *Origin {
		return o.with(func(o *Origin) { o.takeStatus(sentinel) })
	})
}

func (inst *instance) value(v *Value) *Value {
	result := &Value{
		Origins: inst.origins(v.Origins), Texts: inst.origins(v.Texts),
		Nil: v.Nil, Phrases: v.Phrases, Inputs: inst.inputs(v.Inputs), concrete: v.concrete,
	}
	if inst.Impure {
		result.Inputs |= outside
	}
	for _, m := range v.Marks {
		marks := []Mark{m}
		switch {
		case m.Kind == markParam && inst.owns(m.Param):
			marks = inst.arg(m.Param).Marks
			result.Phrases = union(result.Phrases, inst.arg(m.Param).Phrases, maxPhrases)
		case m.Kind == markFresh:
			marks = inst.in.fresh(inst.node, inst.name)
		case m.Kind == markUnchecked && inst.name != literalName:
			marks[0].Name = inst.name
		}
		result.Marks = union(result.Marks, marks, maxMarks)
	}
	for _, f := range v.Fields {
		result.Fields = append(result.Fields, Field{f.Name, inst.value(f.Value).shallow(maxFieldDepth - 1), inst.value(f.Unset)})
	}
	return result
}

// results returns the values of the call.
func (inst *instance) results(errorResult int) []*Value {
	results := make([]*Value, len(inst.Results))
	for i, v := range inst.Results {
		results[i] = inst.value(v)
		for param := inst.Base + 1; i == errorResult && inst.owns(param); param++ {
			if inst.NilWith.has(param) {
				results[i].Nil = max(results[i].Nil, inst.arg(param).Nil)
			}
		}
	}
	for _, v := range inst.Verdicts {
		if tests := inst.tests(v); len(tests) > 0 {
			results[v.Result].probe = &probe{inst.node.Pos(), append(results[v.Result].probe.allTests(), tests...)}
		}
	}
	return results
}

// tests applies a verdict to an error, or to a status or code that was read from one.
func (inst *instance) tests(v verdict) []test {
	arg := inst.arg(v.Param)
	if !isCodeType(arg.typ) {
		return newProbe(inst.node.Pos(), inst.in.subjectsOf(arg), v.Cases...).allTests()
	}
	return arg.probe.mapCases(inst.node.Pos(), func(code Case) (cases []Case) {
		class := classOfConstant(code.Constant)
		for _, c := range v.Cases {
			if c.When.May&class != 0 {
				when := code.When
				when.Matched = when.Matched || c.When.Matched
				if c.When.Sure&class == 0 {
					when.Sure = 0
				}
				cases = append(cases, Case{c.Constant, when})
			}
		}
		return cases
	}).allTests()
}

// errors returns what the function returns or yields as errors.
func (inst *instance) errors(errorResult int) []*Origin {
	origins := inst.Yields
	if errorResult >= 0 && errorResult < len(inst.Results) {
		origins = slices.Concat(origins, inst.Results[errorResult].Origins)
	}
	return inst.origins(origins)
}
