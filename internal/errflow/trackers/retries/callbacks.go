package retries

import (
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
)

// repeatsFunction completes the use in which a helper or a library calls fn
// until it succeeds, and reports whether that is a retry.
func (t *tracker) repeatsFunction(u *interpreter.Use, retry Retry, fn interpreter.Operand) bool {
	if fn.HasMark(waits) {
		retry.Waited = domain.AnyClass
		retry.Library.Policy.Settings |= pauses
	}
	retry.Consulted |= consultedBy(fn.Marks)
	retry.OnlyOfModels = retry.OnlyOfModels || (retry.Awaits && fn.HasMark(fetches))
	u.Detail, u.Origins = retry, domain.Filter(u.Origins, retry.mayRepeat)
	if len(u.Origins) > 0 && !retry.IsOpen() {
		t.emitRekey(u.Node, fn.MarksOf(makesKey))
		t.emitResend(u.Node, fn.MarksOf(changesBody))
	}
	if isPoll(fn.Marks, u.Origins) {
		return false
	}
	for _, m := range fn.MarksOf(mends) {
		u.Origins = domain.NarrowOrigins(u.Origins, domain.Except(m.Classes))
	}
	u.Origins = t.ofSameCalls(u, fn)
	return true
}

// ofSameCalls leaves out the failures of the calls in a function literal that differ from one attempt to the next.
func (t *tracker) ofSameCalls(u *interpreter.Use, fn interpreter.Operand) []*domain.Origin {
	if fn.Callee == nil || t.literals[fn.Callee.Literal] == nil || len(u.Origins) == 0 {
		return u.Origins
	}
	literal := t.literals[fn.Callee.Literal]
	// A callback among the options may change what the next attempt asks.
	var scope ast.Node = literal
	if interpreter.Within(literal.Pos(), u.Node) {
		scope = u.Node
	}
	changes := t.variationOf(scope)
	return domain.Filter(u.Origins, func(o *domain.Origin) bool {
		return !slices.ContainsFunc(o.Trail, func(step domain.Step) bool {
			call, ok := interpreter.NodeOf(step).(*ast.CallExpr)
			return ok && interpreter.Within(call.Pos(), literal) && changes.affects(call)
		})
	})
}

// noteLiteral keeps the syntax of a function literal that makes a call.
func (t *tracker) noteLiteral() {
	if literal, ok := t.in.Frame.Syntax.(*ast.FuncLit); ok {
		t.literals[literal.Pos()] = literal
	}
}
