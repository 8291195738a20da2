package interpreter

import (
	"go/types"
	"slices"
	"strconv"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// This file follows a helper that uses an error or a text only for some of the HTTP codes that it is given.
//
//	func fail(w http.ResponseWriter, code int, err error) {
//		if code < 500 {
//			http.Error(w, err.Error(), code) // err is withheld for 500 and above

// A parameter's placeholder has such a tag where it does not get with certain codes. The tag's input holds the code.
var withholdings = []withholding{
	{domain.TagKind{Name: "withheld for 500"}, []int{500}},
	{domain.TagKind{Name: "withheld above 500"}, []int{501, 502, 503, 504}},
}

type withholding struct {
	tag   domain.TagKind
	codes []int
}

// noteWithheld tags the parameters if a fact rules out codes of the server's failures.
func (in *Interpreter) noteWithheld(fact cond.Fact) {
	for _, w := range withholdings {
		var tested domain.Params
		if fact.Implies(func(f cond.Fact) bool {
			param := in.ruledOut(f, w.codes)
			tested |= domain.ParamSet(param) &^ domain.Outside
			return param != 0
		}) {
			in.tagParameters(domain.Tag{Kind: w.tag, Inputs: tested})
		}
	}
}

// ruledOut returns the parameter that a comparison shows to be none of the codes, or 0. A bound far from any code shows that it holds none.
func (in *Interpreter) ruledOut(f cond.Fact, codes []int) (param int) {
	if f.Op != cond.Equal && f.Op != cond.Less || f.Args[0].Kind != cond.Integer {
		return 0
	}
	for x := range f.Parts(func(t *cond.Term) bool { return t == f.Term || t.Op == cond.Computed || t.Op == cond.Shared }) {
		mayBe := func(code int) bool { holds, isKnown := f.HoldsFor(x, code); return holds || !isKnown }
		if x.Op != cond.Param || slices.ContainsFunc(codes, mayBe) {
			continue
		}
		for code := 399; code <= 600; code++ {
			if mayBe(code) {
				return in.ParamOf(x)
			}
		}
	}
	return 0
}

func (in *Interpreter) tagParameters(tag domain.Tag) {
	tagged := func(o *domain.Origin) *domain.Origin {
		if o.Param == 0 {
			return o
		}
		return o.With(func(o *domain.Origin) { o.AddTag(tag) })
	}
	in.ChangeTexts(tagged)
	in.ChangeErrors(func(o *domain.Origin) { *o = *tagged(o) })
	for _, param := range gotype.Parameters(in.Signature) {
		if v := in.Get(param); v != nil && !gotype.IsBasic(param.Type(), types.IsInteger) {
			in.Set(param, v.MapTexts(tagged).WithOrigins(domain.MapOrigins(v.Origins, tagged)))
		}
	}
}

// unlessWithheld returns those of the origins that take the place of the placeholder o, given the code of this call.
func (inst *instance) unlessWithheld(o *domain.Origin, origins []*domain.Origin) []*domain.Origin {
	for _, w := range withholdings {
		tag, ok := o.Tag(w.tag)
		for param := inst.Base + 1; ok && inst.Owns(param); param++ {
			if !tag.Inputs.Has(param) {
				continue
			}
			code := inst.arg(param)
			origins = domain.MapOrigins(origins, func(o *domain.Origin) *domain.Origin { return inst.in.withCode(o, code, w) })
		}
	}
	return origins
}

// withCode returns what is left of o if code is none of those for which it is withheld, or nil.
func (in *Interpreter) withCode(o *domain.Origin, code source.Operand, w withholding) *domain.Origin {
	isWithheld := func(text string) bool { n, _ := strconv.Atoi(text); return slices.Contains(w.codes, n) }
	switch param := in.ParamOf(in.Term(code.Expr)); {
	case isWithheld(code.Const):
		return nil
	case code.Const != "":
		return o
	case param != 0 && o.Param != 0:
		return o.With(func(o *domain.Origin) { o.AddTag(domain.Tag{Kind: w.tag, Inputs: domain.ParamSet(param)}) })
	}
	for _, t := range code.Probe.AllTests() {
		if tested := in.Read(t.Subjects[0]); len(t.Cases) > 0 && tested != nil && slices.ContainsFunc(tested.Origins, o.Same) {
			t.Cases = domain.Filter(t.Cases, func(c domain.Case) bool { return !isWithheld(c.Constant) })
			return o.Narrow(t.Possible())
		}
	}
	return o.Mute() // the code cannot be followed, so the helper is trusted to withhold the text
}
