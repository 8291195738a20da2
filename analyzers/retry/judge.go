package retry

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/trackers/retries"
)

// A repetition is a call that is made again after it has failed, and one mistake that this may be.
type repetition struct {
	Use     *domain.Use
	Mistake mistake
}

type mistake uint8

const (
	futile    mistake = iota // the next attempt cannot succeed
	hasty                    // it does not wait
	restarted                // the last attempt may still be running
)

func (r repetition) IsSettled() bool { return !check.HasSymbols(r.Use.Origins) }

func (r repetition) Links() check.Links { return check.LinksOf(fmt.Sprint(r.Mistake), r.Use) }

func (r repetition) Judge(c *check.Case) *check.Verdict {
	retry := r.Use.Detail.(retries.Retry)
	origins := domain.Filter(c.Resolve(r.Use.Origins), retry.Repeats)
	if isWaiting(retry, origins) {
		return nil
	}
	switch r.Mistake {
	case hasty:
		return r.blame(origins, overload&^retry.Waited,
			"%s tries %s again at once after %s: that adds to the overload and uses up the attempts; wait before each, longer each time")
	case restarted:
		return r.judgeRestart(c, retry)
	}
	const futility = "%s tries %s again after %s: the same request fails the same way, at a cost in time and quota; try again only after a rate limit, an outage or a timeout"
	if v := r.blame(origins, permanent, futility+control(retry.Library)); v != nil {
		// The fix reads the status of a *status.Error or a *core.GenkitError.
		v.WithoutFix = slices.ContainsFunc(origins, func(o *domain.Origin) bool {
			return retried(o)&permanent != 0 && (o.HasHTTPCode() || o.UserFacing && !c.Genkit.HasStatus)
		})
		return v
	}
	// SDKs such as OpenAI's use 409 for a lock that is held, and repeat it themselves.
	responses := domain.Filter(origins, func(o *domain.Origin) bool { return o.Provider == "" || o.Provider == domain.HTTPResponse })
	v := r.blame(responses, retries.Conflict&^retry.Consulted,
		"%s tries %s again after %s with nothing read in between: the same request meets the same conflict; read the current state first")
	if v != nil {
		v.WithoutFix = true
	}
	return v
}

// control tells how to have a library try less again.
func control(library retries.Library) string {
	switch {
	case library.Control == "":
		return ""
	case library.Traits&models.TakesFilter != 0:
		return ", and say so with " + library.Control
	case library.Traits&models.NeedsInvitation != 0:
		return ", and wrap only those in " + library.Control
	}
	return ", and wrap the rest in " + library.Control
}

// isWaiting reports whether the attempts are a way to wait for something, and no retry.
func isWaiting(retry retries.Retry, origins []*domain.Origin) bool {
	if slices.ContainsFunc(origins, func(o *domain.Origin) bool { return o.AtRunTime && (retry.OnlyOfModels || !o.Matched) }) {
		return false
	}
	var all domain.Classes
	for _, o := range origins {
		all |= retried(o)
	}
	picksAbsence := all != 0 && all&^absent == 0 && !slices.ContainsFunc(origins, func(o *domain.Origin) bool { return !o.Matched })
	meetsAbsence := slices.ContainsFunc(origins, func(o *domain.Origin) bool { return o.May&^absent == 0 })
	return retry.OnlyOfModels || picksAbsence || (retry.Awaits && meetsAbsence)
}

// blame words the verdict if any of the failures is certain to be tried again.
func (r repetition) blame(origins []*domain.Origin, failures domain.Classes, format string) *check.Verdict {
	var first *domain.Origin
	var culprits domain.Classes
	for _, o := range origins {
		if found := retried(o) & failures; found != 0 {
			first, culprits = cmp.Or(first, o), culprits|found
		}
	}
	if first == nil {
		return nil
	}
	source := first.Source
	if first.Provider == domain.HTTPResponse && len(first.Trail) == 1 {
		source = "the request" // and not the constructor of its error
	}
	return &check.Verdict{Message: fmt.Sprintf(format, r.agent(), source, names(culprits)), Path: r.Use.Path(first)}
}

var forms = [...]string{retries.Loop: "this loop", retries.SecondCall: "this second call", retries.Recursion: "this recursion"}

func (r repetition) agent() string {
	return cmp.Or(r.Use.Helper.Name, forms[r.Use.Detail.(retries.Retry).Form])
}

func (r repetition) judgeRestart(c *check.Case, retry retries.Retry) *check.Verdict {
	for _, given := range c.Passed(r.Use.Origins) {
		// The time limit may be set on either side of an interface.
		for _, o := range c.Resolve([]*domain.Origin{given}) {
			isLimited := given.Has(retries.TimeLimited) || o.Has(retries.TimeLimited)
			if isLimited && o.Has(retries.Started) && retry.Repeats(o) && o.Sure&^retry.Consulted&domain.ExpiryClass != 0 {
				const format = "%s starts %s again after a timeout of its own: the first operation may still be running, and both are paid for; look it up before starting another, or give up"
				return &check.Verdict{Message: fmt.Sprintf(format, r.agent(), o.Source), Path: r.Use.Path(o)}
			}
		}
	}
	return nil
}

// retried returns the failures of o that are certain to reach the next attempt.
func retried(o *domain.Origin) domain.Classes {
	_, known := o.Status()
	switch {
	case o.Has(retries.Probed):
		return 0
	case models.ProtocolOfFailure(o.Provider) != models.NoProtocol:
		// An RPC need not have an HTTP code, and its client may have a retry policy that is out of sight.
		return 0
	case o.HasHTTPCode():
		return o.Sure
	case o.Kind() != domain.Classified && o.May&domain.AnyStatus == domain.AnyStatus:
		// Code that tells statuses apart expects them, even from a call that could not be followed.
		return 0
	case known || (o.Matched && o.May&(common|dataLoss) == 0):
		// The rarer statuses count where the code makes them, or picks them out.
		return o.Sure & domain.AnyStatus
	}
	return o.Sure & domain.AnyStatus & (common | ^permanent)
}
