package reclassify

import (
	"fmt"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
)

// An answer500 is a place that answers failures with a constant 500.
type answer500 struct{ Uses []*domain.Use }

func (a answer500) IsSettled() bool {
	return !slices.ContainsFunc(a.Uses, func(use *domain.Use) bool {
		return slices.ContainsFunc(use.Origins, func(o *domain.Origin) bool { return o.Symbol != "" || o.IsFlow })
	})
}

func (a answer500) Links() check.Links { return check.LinksOf("500", a.Uses...) }

func (a answer500) Judge(c *check.Case) *check.Verdict {
	for _, use := range a.Uses {
		// A helper's parameter is judged at each call.
		runs := domain.Filter(c.Passed(use.Origins), func(o *domain.Origin) bool { return o.Param == 0 })
		own := domain.Filter(slices.Concat(c.Resolve(use.Origins), c.FlowFailures(runs)), check.BlamesClient)
		if len(own) == 0 {
			continue
		}
		actor, status := "this", own[0].May.Statuses()[0]
		if use.Helper.Name != "" {
			actor = use.Helper.Name
		}
		return &check.Verdict{
			Message: fmt.Sprintf("%s answers %s with a constant 500: clients get 500 instead of %d; %s",
				actor, check.Describe(own[0]), status.HTTPCode(), adviceOnAnswering(c, own[0])),
			Path: use.Path(own[0]),
		}
	}
	return nil
}

func adviceOnAnswering(c *check.Case, o *domain.Origin) string {
	switch {
	case c.Genkit.HasStatus:
		return "answer with status.Of(err).HTTPCode()"
	case o.UserFacing:
		return "find the *core.UserFacingError with errors.As, and answer with core.HTTPStatusCode of its Status"
	}
	return "find the *core.GenkitError with errors.As, and answer with core.HTTPStatusCode of its Status"
}
