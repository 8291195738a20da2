package retries

import (
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

var (
	// Started tags the error of a call whose paid work may go on after it.
	Started = domain.TagKind{Name: "may have started work"}
	// TimeLimited tags the error of a call that has a time limit of its own. After
	// a limit on all attempts has passed, the next one fails before it starts anything.
	TimeLimited = domain.TagKind{Name: "has a time limit"}

	// expires marks a context with a time limit.
	expires = domain.MarkKind{Name: "expires", Spread: domain.PlacedAtCall}
)

func (t *tracker) noteTimeouts(c *interpreter.Call, results []*domain.Value) {
	if c.Model.Role == models.LimitTime {
		results[0] = results[0].Marked(domain.Mark{Kind: expires, Step: t.in.Step(c.Node, "the time limit is set here")})
	}
	i := c.ErrorIndex()
	if i < 0 || i >= len(results) {
		return
	}
	if c.Model.Has(models.StartsWork) {
		results[i] = results[i].Tagged(Started)
	}
	isLimited := c.Model.Role != models.Retry && slices.ContainsFunc(c.Args, func(x interpreter.Operand) bool {
		return slices.ContainsFunc(x.MarksOf(expires), func(m domain.Mark) bool { return t.isInAttempt(interpreter.NodeOf(m.Step)) })
	})
	if !isLimited && !startsWork(results[i].Origins) {
		return
	}
	lookup := t.firstLookup[t.attemptScope()]
	looksFirst := lookup != nil && lookup.End() < c.Node.Pos()
	results[i] = results[i].WithOrigins(domain.ChangeOrigins(results[i].Origins, func(o *domain.Origin) {
		switch {
		case looksFirst:
			o.Tags = domain.Filter(o.Tags, func(tag domain.Tag) bool { return tag.Kind != Started })
		case isLimited && (o.Has(Started) || (o.Symbol != "" && o.Param == 0)):
			o.AddTag(domain.Tag{Kind: TimeLimited})
		}
	}))
}

func startsWork(origins []*domain.Origin) bool {
	return slices.ContainsFunc(origins, func(o *domain.Origin) bool { return o.Has(Started) })
}

// Assumed takes it that a call has failed by a timeout or a cancellation where a context is found to have ended.
func (t *tracker) Assumed(ast.Expr, bool) {
	if t.in.Guard.ContextEnded {
		t.pending(func(_ *loop, a *attempt, _ *domain.Value, _ domain.Classes) {
			t.in.Narrow([]domain.Ref{a.ended}, domain.Narrowing{May: domain.AnyClass, Sure: domain.AnyContext})
		})
	}
}

// attemptScope returns the innermost loop around the statement at hand, or else its function.
func (t *tracker) attemptScope() ast.Node {
	if l := t.in.Frame.Loop; l != nil {
		return l.Syntax
	}
	return t.in.Frame.Syntax
}

// isInAttempt reports whether node, which may be nil, runs again whenever the statement at hand does.
func (t *tracker) isInAttempt(node ast.Node) bool {
	scope := t.attemptScope()
	return node != nil && scope != nil && interpreter.Within(node.Pos(), scope)
}
