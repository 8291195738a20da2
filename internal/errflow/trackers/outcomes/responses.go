package outcomes

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// AfterFailure is the use that follows the response of a call that is known to have failed. It does not leave its package.
type AfterFailure struct {
	// MayBePartial is whether some failures come with a response.
	MayBePartial bool
}

// Note describes the use.
func (AfterFailure) Note() string { return "it is followed here" }

// A generation is a call that returns a model's response and an error.
type generation struct {
	err *domain.Value
	// target is where the error is assigned, or nil.
	target *ast.Ident
	AfterFailure
}

var response = domain.MarkKind{Name: "response", Spread: domain.UntilNilTest | domain.UntilReturn}

// noteGeneration marks the response of a generate call, or of a function that is seen to return a nil one.
func (t *tracker) noteGeneration(c *interpreter.Call, results []*domain.Value) {
	last := c.ErrorIndex()
	if last < 1 || last >= len(results) {
		return
	}
	v, responseType, isGenkits := results[last-1], c.Signature.Results().At(last-1).Type(), c.Model.Role == models.RunAction
	if models.TypeOf(responseType) != models.ModelResponse || (!isGenkits && v.Nil != domain.MaybeNil) {
		return
	}
	if t.generations == nil {
		t.generations = map[ast.Node]*generation{}
	}
	t.latest = &generation{err: results[last], AfterFailure: AfterFailure{MayBePartial: isGenkits && models.HasPartialResponses(responseType)}}
	t.generations[c.Node] = t.latest
	results[last-1] = v.Marked(domain.Mark{Kind: response, Name: c.Name, Step: t.in.Step(c.Node, c.Name+" can fail with no response")})
}

func (t *tracker) noteErrorVariable(id *ast.Ident, x interpreter.Operand) {
	if t.latest != nil && t.latest.err == x.Value {
		t.latest.target = id
	}
}

// noteUseAfterFailure is told that x, which is not known to be set, is followed.
func (t *tracker) noteUseAfterFailure(at ast.Node, x interpreter.Operand) {
	marks := x.MarksOf(response)
	if len(marks) == 0 {
		return
	}
	use := &interpreter.Use{Node: at, Use: domain.Use{Detail: AfterFailure{}}}
	if g := t.generations[interpreter.NodeOf(marks[0].Step)]; g != nil && t.hasFailed(g) {
		use.Detail, use.Marks = g.AfterFailure, marks
	}
	t.in.Emit(use, 0)
}

// hasFailed reports whether the call is known to have failed, in a way that may leave no response.
func (t *tracker) hasFailed(g *generation) bool {
	if g.target == nil {
		return false
	}
	ref, ok := t.in.RefTo(g.target)
	if !ok || ref.Stamp != g.target.Pos() {
		return false
	}
	err := t.in.Read(ref)
	return err.Nil == domain.NotNil && slices.ContainsFunc(err.Origins, func(o *domain.Origin) bool {
		return !o.Matched || (o.AtRunTime && !g.MayBePartial)
	})
}

// NeverRefusal tags the error of a generate call that returns a blocked generation as a response.
var NeverRefusal = domain.TagKind{Name: "never a refusal"}

// withoutRefusal tags the errors in v, unless the call runs tools or middleware, which may make typed calls.
func (t *tracker) withoutRefusal(c *interpreter.Call, v *domain.Value) *domain.Value {
	runsUserCode := slices.ContainsFunc(c.Args, func(x interpreter.Operand) bool {
		option, ok := ast.Unparen(x.Expr).(*ast.CallExpr)
		return ok && models.RunsUserCode(typeutil.Callee(t.in.Info, option))
	})
	if runsUserCode || len(v.Origins) == 0 {
		return v
	}
	return v.Tagged(NeverRefusal)
}
