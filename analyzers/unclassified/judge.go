package unclassified

import (
	"fmt"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/trackers/rejections"
	"github.com/statuslint/statuslint/internal/errflow/trackers/responses"
	"github.com/statuslint/statuslint/internal/errflow/trackers/rpc"
)

// A mistake is a way in which an error leaves an action without the status that it calls for.
type mistake uint8

const (
	none mistake = iota
	rejectedInput
	rejectedCaller
	missedLookUp
	httpFailure
	rpcFailure
	catchAll
	foreignStatus
)

// mistakeOf tells what is wrong if o leaves an action.
func mistakeOf(o *domain.Origin, action domain.Action) mistake {
	isPlain, isProvider := o.Kind() == domain.Plain, action.IsProvider()
	_, isContradicted := responses.ContradictionOf(o)
	switch {
	case o.IsPlaceholder() || !o.IsError():
	case o.Sure == 0 && !isProvider: // a test that could not be followed may have picked it out
	case isForeignStatus(o) && (isProvider || action == domain.Flow || action == domain.ContextProvider):
		return foreignStatus
	case action == domain.ContextProvider && rejections.RejectsFlowInput(o):
		return rejectedCaller
	case action == domain.Flow && rejections.RejectsFlowInput(o):
		return rejectedInput
	case action == domain.Flow && rejections.MissesFlowInput(o):
		return missedLookUp
	case action == domain.Model && isContradicted:
		return catchAll
	case isProvider && isPlain && isLeftUnbridged(o):
		return rpcFailure
	case isProvider && isPlain && isLeftUnclassified(o):
		return httpFailure
	}
	return none
}

// likelyMistake is what is wrong with an error of this package if it leaves another's action, going by how it is made.
func likelyMistake(o *domain.Origin) mistake {
	switch {
	case o.Has(rejections.Misses):
		return missedLookUp
	case o.Has(rejections.Rejects):
		return rejectedInput
	case responses.MayBeContradicted(o):
		return catchAll
	}
	return mistakeOf(o, domain.Model)
}

// isForeignStatus reports whether the program makes o for an RPC library, with a code that says more than 500.
func isForeignStatus(o *domain.Origin) bool {
	code, isConstant := rpc.CodeOf(o)
	return rpc.MadeFor(o) != models.NoProtocol && o.Sure != 0 && (!isConstant || (code.HTTPCode() != 500 && code.HTTPCode() != 200))
}

// A failure is a place where an error with a known meaning and no fitting status is made, or enters the package.
type failure struct {
	// Direct lists the actions of this package that it leaves with no symbol on the way.
	Direct []link.Leaving
	// Made is set if it is made here.
	Made domain.Place
	// Fixed is the mistake that the fix mends.
	Fixed mistake
}

func (f failure) IsSettled() bool { return len(f.Direct) > 0 }

// A judgement is what a mistake comes to. The zero value means that it does no harm.
type judgement struct {
	what, advice string
	cost         check.Cost
	withoutFix   bool
}

var judges = map[mistake]func(*check.Case, link.Leaving) judgement{
	rejectedInput: judgeRejection, rejectedCaller: judgeRejectedCaller, missedLookUp: judgeMiss,
	httpFailure: judgeHTTPFailure, rpcFailure: judgeRPCFailure, catchAll: judgeCatchAll, foreignStatus: judgeForeignStatus,
}

func (f failure) Judge(c *check.Case) (verdict *check.Verdict) {
	leavings := f.Direct
	if f.Made != (domain.Place{}) {
		leavings = slices.Concat(leavings, c.WiredFrom(f.Made))
	}
	for _, l := range leavings {
		m := mistakeOf(l.Origin, l.Definition.Action())
		if m == none || (verdict != nil && !verdict.Latent) {
			continue
		}
		j := judges[m](c, l)
		if j.what == "" {
			continue
		}
		verdict = &check.Verdict{
			Message: fmt.Sprintf("%s: %s; %s", j.what, j.cost.Text, j.advice+adviceOnTheWay(l.Origin)), Latent: j.cost.IsSpared,
			Path: append(slices.Clip(l.Origin.Trail), l.Definition.Step), Onward: j.cost.Onward,
			WithoutFix: j.withoutFix || m != f.Fixed,
		}
	}
	return verdict
}

// adviceOnTheWay names what would drop the status again before it leaves the action.
func adviceOnTheWay(o *domain.Origin) string {
	var places []string
	for _, step := range o.Trail {
		if step.Flattens {
			places = append(places, "where "+step.Note)
		}
	}
	if len(places) == 0 {
		return ""
	}
	return "; then use %w " + check.List(slices.Compact(places), "and")
}

func findsNoStatus(test *link.Receiver) check.Cost {
	return check.Borne(fmt.Sprintf("%s in %s cannot recognise it", test.Code, test.Function), test)
}
