package unclassified

import (
	"fmt"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/trackers/rpc"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
)

// This file judges the errors that tell a client what is wrong with its request.

func judgeRejection(c *check.Case, l link.ActionError) judgement {
	if !hasClients(c, l) || isRecognised(c, l) {
		return judgement{}
	}
	return judgement{
		what: actionName(l) + " rejects its input with " + statusName(l.Origin),
		cost: costToClients(c, l, codes.InvalidArgument), advice: adviceFor(c, codes.InvalidArgument),
	}
}

func judgeMiss(c *check.Case, l link.ActionError) judgement {
	if !hasClients(c, l) || isRecognised(c, l) {
		return judgement{}
	}
	j := judgement{
		what: actionName(l) + " fails with " + statusName(l.Origin) + " if a look-up of its input finds nothing",
		cost: costToClients(c, l, codes.NotFound), advice: adviceFor(c, codes.NotFound),
	}
	if l.Origin.MayMatchAny && l.Origin.Made == domain.Plain {
		j.advice = "for the miss, " + j.advice // the same call fails in other ways too
	}
	return j
}

// hasClients reports whether the action's input is a client's: that of a flow is meant to be, and any other must be shown to be served.
func hasClients(c *check.Case, l link.ActionError) bool {
	isUnlinked := len(c.Units) == 0 // it is only asked whether any program could have the finding
	return l.Definition.Action() == domain.Flow || isUnlinked || c.ServedAt(l.Package, definedAt(l)) != nil
}

// isRecognised reports whether only the program's own code runs the flow, and looks for this very error.
func isRecognised(c *check.Case, l link.ActionError) bool {
	receivers, ids := receiversOfFlow(c, l), slices.Concat(l.Origin.Matches, l.Origin.MayMatch)
	return !mayBeServed(c, l) && slices.ContainsFunc(receivers, func(r *link.Receiver) bool {
		return len(r.Found.Is) > 0 && slices.Contains(ids, r.Found.Is[0])
	})
}

func judgeRejectedCaller(c *check.Case, l link.ActionError) judgement {
	return judgement{
		what: "the context provider rejects a request with " + statusName(l.Origin),
		cost: costToClients(c, l, codes.Unauthenticated), advice: adviceFor(c, codes.Unauthenticated),
	}
}

func judgeForeignStatus(c *check.Case, l link.ActionError) judgement {
	code, isConstant := rpc.CodeOf(l.Origin)
	j := judgement{what: fmt.Sprintf("%s fails with a %s, which Genkit does not read", actionName(l), rpc.MadeFor(l.Origin).Failure())}
	if !isConstant {
		code = codes.OK
	}
	j.advice = adviceFor(c, code)
	// An RPC handler that gets the error too needs it as it is.
	j.withoutFix = check.Receivers(c.Receivers(c.Package, l.Origin.Start())).Find(link.Handler) != nil
	if l.Definition.Action().IsProvider() {
		j.cost = costOfProviderFailure(c, l, func(repeats, ignores string) string { return misjudgedCode(code, repeats, ignores) })
		return j
	}
	if !mayBeServed(c, l) && receiversOfFlow(c, l).Find(link.Handler) != nil {
		return judgement{} // the flow is served over that RPC library, for all we know
	}
	j.cost = costToClients(c, l, code)
	return j
}

func actionName(l link.ActionError) string {
	if l.Definition.Action() == domain.Flow && len(l.Definition.Phrases) == 1 {
		return fmt.Sprintf("flow %q", l.Definition.Phrases[0])
	}
	return "the " + string(l.Definition.Action())
}

func statusName(o *domain.Origin) string {
	if s, ok := o.Status(); ok {
		return s.String()
	}
	return "no status"
}

// adviceFor tells how to give an error a status. OK stands for one that is picked at run time.
func adviceFor(c *check.Case, s codes.Status) string {
	switch {
	case s == codes.OK && c.Genkit.HasStatus:
		return "use Genkit's status.Errorf with status.Base(status.FromCode(code))"
	case s == codes.OK:
		return "use core.NewError with the status of the same name"
	case c.Genkit.HasStatus:
		return fmt.Sprintf("use status.Errorf with status.%s, or status.PublicErrorf if clients may read the text", s.SentinelName())
	}
	return "use core.NewError with core." + s.String()
}

func receiversOfFlow(c *check.Case, l link.ActionError) check.Receivers {
	return c.Receivers(l.Package, definedAt(l))
}

func definedAt(l link.ActionError) domain.Place { return l.Definition.Detail.(domain.Define).At }

// mayBeServed reports whether Genkit's handler may answer with the errors of a flow.
func mayBeServed(c *check.Case, l link.ActionError) bool {
	return receiversOfFlow(c, l).Find(link.Client) != nil || c.MayReach(l.Package, link.Search{Sinks: sink.Client}, definedAt(l)) != nil
}

// costToClients is what it costs that an error leaves as INTERNAL, and not with the wanted status. OK stands for any.
func costToClients(c *check.Case, l link.ActionError, wanted codes.Status) check.Cost {
	if l.Definition.Action() == domain.Agent {
		return check.Proven(fmt.Sprintf("clients read INTERNAL in its output instead of %s", wanted), c.ServedAt(l.Package, definedAt(l)))
	}
	answer := "500"
	if c.Genkit.HasStatus && !l.Origin.Public {
		answer += ` "internal"`
	}
	if wanted == codes.OK {
		answer += " whatever its code"
	} else {
		answer += fmt.Sprintf(" instead of %d", wanted.HTTPCode())
	}
	if l.Definition.Action() == domain.ContextProvider {
		return check.Proven("clients get " + answer) // it is an option of Genkit's handler
	}
	receivers := receiversOfFlow(c, l)
	switch client, test, handler := receivers.Find(link.Client), receivers.StatusTest(), receivers.Find(link.Handler); {
	case client != nil:
		return check.Proven("clients get "+answer, client)
	case test != nil:
		return findsNoStatus(test)
	case handler != nil:
		return check.Proven("the handler in "+handler.Function+" cannot tell it from a failure of the server", handler)
	}
	onward, isHarmless := c.IsHarmless(l.Package, sink.Client|sink.Handler|sink.Status, definedAt(l))
	return check.Cost{Text: "clients would get " + answer, Onward: onward, IsHarmless: isHarmless}
}

// isForeignStatus reports whether the program makes o for an RPC library, with a code that says more than 500.
func isForeignStatus(o *domain.Origin) bool {
	code, isConstant := rpc.CodeOf(o)
	return rpc.MadeFor(o) != models.NoProtocol && o.Sure != 0 && (!isConstant || (code.HTTPCode() != 500 && code.HTTPCode() != 200))
}
