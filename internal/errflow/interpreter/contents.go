package interpreter

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/library"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// This file notes what a value is made from: a model's answer, or a result that is empty after a failure.

// noteContents completes the results of a call.
func (in *Interpreter) noteContents(c *event.Call) {
	var given []*domain.Origin
	if c.Func != nil && (models.IsFramework(c.Func.Pkg()) || c.Model.IsPure()) {
		for _, x := range c.Operands() {
			given = domain.AllOrigins(given, domain.Filter(x.Texts, (*domain.Origin).IsContent))
		}
	}
	for i, v := range c.Results {
		t := c.Signature.Results().At(i).Type()
		switch {
		case c.Model.Role == models.RunAction && models.HoldsAnswer(t):
			v = wiring.WithTexts(v, library.AnswerTexts...)
		case c.Model.Role != models.RunAction && !gotype.IsBasic(t, types.IsBoolean):
			v = wiring.WithTexts(v, wiring.Contents(given, t)...)
		}
		c.Results[i] = in.received(c.Node, t, in.unlessTested(c.Node, v))
	}
	// json.Unmarshal(answer, &x)
	for _, x := range c.Args {
		if len(given) > 0 && len(x.Pointees) > 0 && (c.Model.Has(models.Parses) || models.Decodes(c.Func)) {
			in.Add(x.Expr, in.received(c.Node, x.Type, &domain.Value{Texts: given}))
		}
	}
}

// received returns v, a value of type t that a call, a receive or a loop gives, as an empty result if a failure there is swallowed.
func (in *Interpreter) received(at ast.Node, t types.Type, v *domain.Value) *domain.Value {
	if len(in.swallowed[at]) == 0 || gotype.IsError(t) || models.HasRole(t, models.Context) {
		return v
	}
	v = v.Without(func(o *domain.Origin) bool { return o.Symbol == domain.Fetched })
	for _, missing := range in.swallowed[at] {
		v = wiring.WithTexts(v, domain.TextOf(missing))
	}
	return v.With(func(whole *domain.Value) {
		whole.Fields = slices.Clone(v.Fields)
		for i, f := range v.Fields {
			whole.Fields[i].Value = in.received(at, f.Value.Concrete, f.Value)
		}
	})
}

// unlessTested forgets that the result of a call may be empty if the function looks at whether it is.
func (in *Interpreter) unlessTested(call ast.Node, v *domain.Value) *domain.Value {
	for _, o := range v.Texts {
		if wiring.IsResultSymbol(o.Symbol) && in.IsChecked(call) {
			in.Wires.Put(domain.Checked(o.Symbol), nil)
		}
	}
	if !slices.ContainsFunc(v.Contents().Texts, func(o *domain.Origin) bool { return o.Symbol.IsEmptyResult() }) {
		return v
	}
	for e := range in.Tests() {
		if e.Checks(call) {
			return v.Without(func(o *domain.Origin) bool { return o.Symbol.IsEmptyResult() })
		}
	}
	return v
}

// noteSuccess forgets the texts that a call returns only beside its error, once a fact shows that there is none.
func (in *Interpreter) noteSuccess(fact cond.Fact) {
	succeeds := func(f cond.Fact) bool {
		return f.Zero() != nil && f.Zero().Kind == cond.Error && f.Zero().Op == cond.Result
	}
	if in.HasTexts() && fact.Implies(succeeds) {
		in.ChangeTexts(func(o *domain.Origin) *domain.Origin {
			if o.Has(domain.BesideFailure) {
				return nil
			}
			return o
		})
	}
}
