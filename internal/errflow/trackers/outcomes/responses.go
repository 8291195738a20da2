package outcomes

import (
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// AfterFailure is the use that follows the response of a call that has failed. It does not leave its package.
type AfterFailure struct {
	// MayBePartial is whether some failures come with a response.
	MayBePartial bool
	// call is set if the use follows a success too.
	call *event.Call
}

// Note describes the use.
func (AfterFailure) Note() string { return "it is followed here" }

var response = domain.MarkKind{Name: "response", Spread: domain.UntilNilTest | domain.UntilReturn}

// passesResponse marks a function that returns the response of a generate call beside that call's error.
var passesResponse = domain.MarkKind{Name: "returns a response"}

func isGenkits(c *event.Call) bool {
	return c.Model.Role == models.RunAction || c.HasMark(passesResponse)
}

func (t *tracker) passedResponses(f *event.Function) []domain.Mark {
	for _, r := range f.Returns {
		if i := f.ErrorIndex(); i > 0 && r.Results[i-1].HasMark(response) && len(r.Results[i].Origins) > 0 {
			if c := f.CallOf(r.Term(i - 1)); c != nil && isGenkits(c) && r.Term(i).DependsOn(f.Term(c.Node)) {
				return []domain.Mark{{Kind: passesResponse}}
			}
		}
	}
	return nil
}

// noteGeneration marks the response of a call of Genkit's, or of a function that is seen to return a nil one.
func (t *tracker) noteGeneration(c *event.Call) {
	last := c.ErrorIndex()
	if last < 1 {
		return
	}
	v := c.Results[last-1]
	if of := c.Signature.Results().At(last - 1).Type(); !models.IsResponse(of) || !isGenkits(c) && v.Nil != domain.MaybeNil {
		return
	}
	if t.generations == nil {
		t.generations = map[ast.Node]*event.Call{}
	}
	t.generations[c.Node] = c
	c.Results[last-1] = v.Marked(domain.Mark{Kind: response, Name: c.Name, Step: t.Step(c.Node, c.Name+" can fail with no response")})
}

// noteUseAfterFailure is told that x, which is not known to be set, is followed.
func (t *tracker) noteUseAfterFailure(at ast.Node, x source.Operand) {
	for _, m := range x.MarksOf(response) {
		c := t.generations[source.NodeOf(m.Step)]
		if c == nil {
			continue
		}
		mayBePartial := isGenkits(c) && x.Is(models.ModelResponse) && models.HasPartialResponses(x.Type)
		// Code that has recognised a failure with errors.Is may know that it comes with a partial response.
		leavesNone := func(o *domain.Origin) bool { return !o.Matched || (o.AtRunTime && !mayBePartial) }
		switch err := t.Here().Outcome(c.Node, c.ErrorIndex()); {
		case err == nil || !slices.ContainsFunc(err.Origins, leavesNone):
		case err.HasFailed():
			t.Emit(event.MarkedUse(at, AfterFailure{MayBePartial: mayBePartial}, m))
		case err.Narrowing().Sure&^domain.NilClass != 0 && t.Here().Frame == c.At.Frame && t.Here().Term(x.Expr).Is(c.At.Result(c.Node, c.ErrorIndex()-1)):
			t.Emit(event.MarkedUse(at, AfterFailure{mayBePartial, c}, m))
		}
	}
}

// withdrawGuarded withdraws the uses that a failure may not get to: a test of something else stands between, or a callee has seen the error.
func withdrawGuarded(f *event.Function) {
	for _, u := range f.Uses {
		detail, ok := u.Detail.(AfterFailure)
		if !ok || detail.call == nil || detail.call.At.Frame != f.Frame {
			continue
		}
		start, end, err := detail.call.At.Block, f.BlockAt(u.Node.Pos()), f.Result(detail.call.Node, detail.call.ErrorIndex())
		for e := range end.Guards() {
			u.IsWithdrawn = u.IsWithdrawn || start.Dominates(e.From) && e.Fact().HasAtom(func(atom cond.Fact) bool { return !atom.Reads(err.Is) })
		}
		for _, c := range f.In(end.Since(start)).Calls {
			mayStop := !c.Logs() && !c.IsStandard() && len(c.Results) == 0 && f.Precedes(c.Node, u.Node)
			u.IsWithdrawn = u.IsWithdrawn || (mayStop || c.Node == u.Node) && f.Term(c.Node).Has(err.Is)
		}
	}
}

// NeverRefusal tags the error of a generate call that returns a blocked generation as a response.
var NeverRefusal = domain.TagKind{Name: "never a refusal"}

// runsUserCode marks an option that adds tools or middleware, which may make typed calls.
var runsUserCode = domain.MarkKind{Name: "runs the user's code", Spread: domain.IntoElements}

// withoutRefusal tags the errors in v, unless the call runs the user's code.
func withoutRefusal(c *event.Call, v *domain.Value) *domain.Value {
	if len(v.Origins) == 0 || slices.ContainsFunc(c.Args, func(x source.Operand) bool { return x.HasMark(runsUserCode) }) {
		return v
	}
	return v.Tagged(NeverRefusal)
}
