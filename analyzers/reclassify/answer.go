package reclassify

import (
	"fmt"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/trackers/servererrors"
)

// An answer500 is a place that answers failures with a constant 500.
type answer500 struct{ Uses []*domain.Use }

func (a answer500) IsSettled() bool {
	return !slices.ContainsFunc(a.Uses, func(use *domain.Use) bool {
		return slices.ContainsFunc(use.Origins, func(o *domain.Origin) bool { return o.Symbol != "" || o.IsFlow })
	})
}

func (a answer500) Judge(c *check.Case) *check.Verdict {
	for _, use := range a.Uses {
		// A helper's parameter is judged at each call.
		runs := domain.Filter(use.Origins, func(o *domain.Origin) bool { return o.Param == 0 })
		own := domain.Filter(slices.Concat(c.Resolve(use.Origins), c.FlowFailures(runs)), blamesClient)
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

// blamesClient reports whether the program has given o a 4xx status on purpose, and no test has picked it out or may have kept it away.
func blamesClient(o *domain.Origin) bool {
	status, isKnown := o.Status()
	return isKnown && status.HTTPCode()/100 == 4 && status != codes.Cancelled && o.Sure&o.May != 0 &&
		!o.Matched && !o.AtRunTime && !o.IsPlaceholder() && !o.Has(servererrors.Relayed)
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
