package retries

import (
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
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

func (t *tracker) noteTimeouts(c *event.Call) {
	if c.Model.Role == models.LimitTime {
		c.Results[0] = c.Results[0].Marked(domain.Mark{Kind: expires, Step: t.Step(c.Node, "the time limit is set here")})
	}
	i := c.ErrorIndex()
	if i < 0 {
		return
	}
	if c.Model.Has(models.StartsWork) {
		c.Results[i] = c.Results[i].Tagged(Started)
	}
	isLimited := c.Model.Role != models.Retry && slices.ContainsFunc(c.Args, func(x source.Operand) bool {
		return slices.ContainsFunc(x.MarksOf(expires), func(m domain.Mark) bool { return isInAttempt(source.NodeOf(m.Step), c) })
	})
	if !isLimited && !startsWork(c.Results[i].Origins) {
		return
	}
	lookup := t.here().lookups[c.At.Block.Loop]
	looksFirst := lookup != nil && c.At.Precedes(lookup, c.Node)
	c.Results[i] = c.Results[i].WithOrigins(domain.ChangeOrigins(c.Results[i].Origins, func(o *domain.Origin) {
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

// isInAttempt reports whether node, which may be nil, runs again whenever a call does.
func isInAttempt(node ast.Node, c *event.Call) bool {
	if node == nil || c.At.BlockAt(node.Pos()) == nil {
		return false
	}
	return c.At.Block.Loop == nil || c.At.Block.Loop.Contains(c.At.BlockAt(node.Pos()))
}
