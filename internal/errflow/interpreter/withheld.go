package interpreter

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// This file follows a helper that uses an error or a text only for some of the HTTP codes that it is given.
//
//	func fail(w http.ResponseWriter, code int, err error) {
//		if code < 500 {
//			http.Error(w, err.Error(), code) // err is withheld for 500 and above

// A parameter's placeholder has such a tag where it does not get with certain codes. The tag's input holds the code.
var withholdings = []withholding{
	{domain.TagKind{Name: "withheld for 500"}, []string{"500"}},
	{domain.TagKind{Name: "withheld above 500"}, []string{"501", "502", "503", "504"}},
}

type withholding struct {
	tag   domain.TagKind
	codes []string
}

// noteWithheld tags the parameters if cond, being as holds says, rules out codes of the server's failures.
func (in *Interpreter) noteWithheld(cond ast.Expr, holds bool) {
	for _, w := range withholdings {
		var tested domain.Params
		if Implies(cond, holds, func(simple ast.Expr, holds bool) bool {
			param := in.ruledOutOf(simple, holds, w.codes)
			tested |= param
			return param != 0
		}) {
			in.tagParameters(domain.Tag{Kind: w.tag, Inputs: tested})
		}
	}
}

// ruledOutOf returns the parameter that is none of the codes if a comparison is as holds says, or 0.
func (in *Interpreter) ruledOutOf(cond ast.Expr, holds bool, codes []string) domain.Params {
	test, ok := cond.(*ast.BinaryExpr)
	if !ok || !isHTTPCode(in.Info.Types[test.Y].Value) {
		return 0
	}
	ref, ok := in.RefTo(test.X)
	if !ok || slices.ContainsFunc(codes, func(code string) bool {
		return constant.Compare(constant.MakeFromLiteral(code, token.INT, 0), test.Op, in.Info.Types[test.Y].Value) == holds
	}) {
		return 0
	}
	return parameterIn(in.Read(ref))
}

// parameterIn returns the parameter that v is, or 0.
func parameterIn(v *domain.Value) domain.Params {
	if marks := v.MarksOf(domain.ParamMark); len(marks) == 1 && v.Stamp != token.NoPos {
		return domain.ParamSet(marks[0].Param)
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
	for _, param := range gotype.Parameters(in.Frame.Signature) {
		cell := in.cellOf(param)
		if v := in.env.Get(cell); v != nil && !gotype.IsBasic(param.Type(), types.IsInteger) {
			in.env = in.env.Set(cell, v.MapTexts(tagged).WithOrigins(domain.MapOrigins(v.Origins, tagged)))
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
func (in *Interpreter) withCode(o *domain.Origin, code Operand, w withholding) *domain.Origin {
	switch param := parameterIn(code.Value); {
	case code.Constant != nil && slices.Contains(w.codes, code.Constant.ExactString()):
		return nil
	case code.Constant != nil:
		return o
	case param != 0 && o.Param != 0:
		return o.With(func(o *domain.Origin) { o.AddTag(domain.Tag{Kind: w.tag, Inputs: param}) })
	}
	for _, t := range code.Probe.AllTests() {
		if tested := in.Read(t.Subjects[0]); len(t.Cases) > 0 && tested != nil && slices.ContainsFunc(tested.Origins, o.Same) {
			t.Cases = domain.Filter(t.Cases, func(c domain.Case) bool { return !slices.Contains(w.codes, c.Constant) })
			return o.Narrow(t.Possible())
		}
	}
	return o.Unspoken() // nothing shows that its text is used
}
