package rejections

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// A cause is why control gets to an error.
type cause struct {
	// inputs are what the deciding tests depend on, and key what the look-up that has missed does.
	inputs, key domain.Params
	// isAskedFor is whether the nearest test singles out a value.
	isAskedFor bool
}

func (t *tracker) cause() (c cause) {
	here := t.Here()
	tests := domain.Filter(here.Block.Causes(), decides)
	if len(tests) == 0 || t.triesAnotherWay(tests[0]) || tests[0].Fact().Implies(isAnyInput) {
		return c
	}
	for _, e := range tests {
		c.inputs |= inputsOf(here, e)
	}
	// A context provider is there to compare a request with what the server knows.
	for i, param := range gotype.Parameters(here.Signature)[:here.Count] {
		isRead := func(t *cond.Term) bool { return t.Variable() == param }
		if models.HasRole(param.Type(), models.ProviderRequest) && tests[0].Condition().Has(isRead) && !tests[0].Fact().Implies(cond.Fact.IsFailure) {
			c.inputs = domain.ParamSet(here.Base + 1 + i)
		}
	}
	c.key, c.isAskedFor = t.keyOfMiss(tests[0]), tests[0].Fact().Implies(picksValue)
	return c
}

// inputsOf returns what a test depends on. If it asks whether a variable has been set to a constant, that is what has set it:
//
//	if name == "" {
//		problem = "no name"
//	}
//	if problem != "" {
func inputsOf(here state.Point, test *cond.Edge) domain.Params {
	inputs, merges := here.TestOf(test).Inputs, 0
	asksIfSet := func(t *cond.Term) bool {
		return t.Op == cond.Not || t.Op == cond.And || t.Op == cond.Named || t.Op == cond.Equal && t.Args[1].IsZero()
	}
	if inputs != 0 || !slices.ContainsFunc(slices.Collect(test.Condition().Parts(asksIfSet)), func(t *cond.Term) bool { return t.Op == cond.Merge }) {
		return inputs
	}
	for t := range test.Condition().Parts(nil) {
		if t.Op != cond.Merge && t.Op != cond.Shared {
			continue
		}
		if merges++; merges > maxMerges || t.Op == cond.Shared || t.Block().Func != here.Func {
			return domain.Outside
		}
		for _, e := range cond.TestsIn(t.Block().Since(t.Block().Idom())) {
			if e.From != t.Block() {
				inputs |= here.TestOf(e).Inputs
			}
		}
	}
	return inputs
}

// maxMerges bounds the choices that inputsOf follows.
const maxMerges = 32

// decides is false for a test that only chooses the words for a failure that is already certain, unless it finds something wrong.
func decides(e *cond.Edge) bool {
	return e.From.CanSucceed() || e.Fact().Implies(func(f cond.Fact) bool { return f.Zero() != nil && f.Zero().Kind != cond.Error || f.IsFailure() })
}

// triesAnotherWay reports whether a call that can fail has been made since a test, or in the loop whose passes that counts.
func (t *tracker) triesAnotherWay(test *cond.Edge) bool {
	here, loop := t.Here(), test.From.Loop
	counts := loop != nil && test.Fact().HasAtom(func(atom cond.Fact) bool { return atom.Op != cond.More && atom.Counts(loop) })
	return slices.ContainsFunc(t.tries[max(0, len(t.tries)-maxTries):], func(call ast.Node) bool {
		b := here.BlockAt(call.Pos())
		return b != nil && (test.Guards(b) || counts && loop.Contains(b)) && b.Dominates(here.Block)
	})
}

// maxTries bounds the calls that triesAnotherWay looks at. They are the latest.
const maxTries = 16

// isAnyInput recognises name != "" for a parameter, or a field of one. To fail on all that is not empty is no rejection, but a stub.
func isAnyInput(f cond.Fact) bool {
	x := f.Negated().Zero()
	return x != nil && (x.Op == cond.Param || x.Op == cond.Field && x.Args[0].Op == cond.Param) && f.Args[1].Value == `""`
}

// picksValue recognises a condition that singles out a value, by which a client asks for a failure:
//
//	mode == "crash"
//	input.Fail
func picksValue(f cond.Fact) bool {
	_, target, isMatch := f.Match()
	return isMatch && strings.HasPrefix(target.Value, `"`) || f.Holds && (f.Op == cond.Field || f.Op == cond.Param)
}
