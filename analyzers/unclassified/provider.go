package unclassified

import (
	"fmt"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/trackers/responses"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
)

// This file judges the failures of the provider behind a model, an embedder or a retriever.

var (
	permanent = domain.HTTPClasses(400, 401, 403, 404, 410, 422)
	rateLimit = domain.HTTPClasses(429)
	badInput  = domain.HTTPClasses(400)
	// timeout must stay retried, but Genkit takes it for UNKNOWN, which Retry gives up on.
	timeout = domain.HTTPClasses(408)
)

// isLeftUnclassified tells a missing classifier from one that leaves the rare codes alone.
// A transport error, such as that of client.Do, has no Provider and no HTTP code to classify it by.
func isLeftUnclassified(o *domain.Origin) bool {
	return o.Kind() == domain.Plain && o.Provider != "" && (o.Sure&(badInput|rateLimit) != 0 || (o.Matched && o.Sure&permanent != 0 && o.Sure&^permanent == 0))
}

// isLeftUnbridged reports whether o is the failure of an RPC whose code nothing has looked at.
func isLeftUnbridged(o *domain.Origin) bool {
	switch models.ProtocolOfFailure(o.Provider) {
	case models.NoProtocol:
		return false
	case models.GoogleAPI:
		return isLeftUnclassified(o)
	}
	return o.Kind() == domain.Plain && o.Sure&domain.PlainClass != 0 && len(o.Is) == 0
}

func judgeHTTPFailure(c *check.Case, l link.ActionError) judgement {
	o := l.Origin
	what := "this HTTP failure"
	if o.Provider != domain.HTTPResponse {
		what = "this call's " + o.Provider
	}
	misjudged := func(repeats, ignores string) string {
		var costs []string
		if list := (o.Sure & permanent).HTTPCodes(); len(list) > 0 {
			costs = append(costs, fmt.Sprintf("Retry %s a %d", repeats, list[0]))
		}
		if o.Sure&rateLimit != 0 {
			costs = append(costs, "Fallback "+ignores+" a 429")
		}
		return check.List(costs, "and")
	}
	return judgement{
		what: fmt.Sprintf("%s leaves the %s with no status", what, l.Definition.Action()),
		cost: costOfProviderFailure(c, l, misjudged), advice: httpAdvice(c, o.May&timeout != 0),
	}
}

func httpAdvice(c *check.Case, mayTimeOut bool) string {
	advice, deadline := "core.NewError and the status that its HTTP code stands for", "core.DEADLINE_EXCEEDED"
	if c.Genkit.HasStatus {
		advice, deadline = "status.Errorf and status.Base(status.FromHTTPCode(code))", "status.ErrDeadlineExceeded"
	} else if c.Genkit.MapsHTTPCodes {
		advice = "core.NewError and core.StatusFromHTTPCode(code)"
	}
	if mayTimeOut {
		advice += ", but a 408 with " + deadline
	}
	return "classify it with " + advice
}

func judgeRPCFailure(c *check.Case, l link.ActionError) judgement {
	if c.Interceptors(l.Package).Classifies {
		return judgement{}
	}
	return judgement{
		what:   fmt.Sprintf("this call's %s leaves the %s with no Genkit status", l.Origin.Provider, l.Definition.Action()),
		cost:   costOfProviderFailure(c, l, func(repeats, ignores string) string { return misjudgedCode(codes.OK, repeats, ignores) }),
		advice: bridgeAdvice(c, models.ProtocolOfFailure(l.Origin.Provider)),
	}
}

// misjudgedCode says what Retry and Fallback do with an RPC error that has a code. OK stands for any.
func misjudgedCode(code codes.Status, repeats, ignores string) string {
	switch {
	case code == codes.OK:
		return fmt.Sprintf("Retry %s an InvalidArgument and Fallback %s an Unavailable", repeats, ignores)
	case responses.IsRetried(code):
		return "Fallback " + ignores + " it"
	}
	return "Retry " + repeats + " it"
}

func bridgeAdvice(c *check.Case, p models.Protocol) string {
	guard := "where gRPC's status.FromError finds a code"
	if !p.Reads(models.GRPC) {
		guard = "where connect.CodeOf finds a code"
	}
	if c.Genkit.HasStatus {
		return guard + ", classify it with status.Errorf and status.Base(status.FromCode(code))"
	}
	return guard + ", classify it with core.NewError and the status of the same name"
}

func isContradicted(o *domain.Origin) bool {
	_, ok := responses.ContradictionOf(o)
	return ok
}

func judgeCatchAll(c *check.Case, l link.ActionError) judgement {
	if !c.Genkit.HasMiddleware {
		return judgement{}
	}
	contradiction, _ := responses.ContradictionOf(l.Origin)
	j := judgement{what: fmt.Sprintf("the model fails with %s even if the provider answers with %s", statusName(l.Origin), contradiction.Answer), advice: httpAdvice(c, true)}
	if contradiction.Protocol != models.NoProtocol {
		j.advice = bridgeAdvice(c, contradiction.Protocol)
	}
	does, would := "Retry gives up at once", "Retry would give up at once"
	if contradiction.IsPermanent {
		does, would = "Retry repeats a request that cannot succeed", "Retry would repeat a request that cannot succeed"
	}
	j.cost = conditional(c, l, would, 0)
	if c.UsesRecovery(l.Package) {
		j.cost = check.Proven(does)
	}
	return j
}

// conditional is a cost that nobody is shown to bear. A plugin's examples are not its users.
func conditional(c *check.Case, l link.ActionError, text string, harmed sink.Set) check.Cost {
	onward, isHarmless := c.IsHarmless(l.Package, harmed, link.AnyRun)
	return check.Cost{Text: text, Onward: onward, IsHarmless: isHarmless && !c.IsImportable(l.Package)}
}

// costOfProviderFailure takes a function that says, with the given verbs, what Retry and Fallback do.
func costOfProviderFailure(c *check.Case, l link.ActionError, misjudged func(repeats, ignores string) string) check.Cost {
	// Retry and Fallback are middleware for models.
	isRecoverable := l.Definition.Action() == domain.Model && c.Genkit.HasMiddleware
	receivers := check.Receivers(c.Receivers(l.Package, link.AnyRun))
	switch client, test := receivers.Find(link.Client), receivers.StatusTest(); {
	case isRecoverable && c.UsesRecovery(l.Package):
		return check.Proven(misjudged("repeats", "ignores"))
	case client != nil:
		return check.Proven("clients get 500 whatever the provider said", client)
	case test != nil:
		return findsNoStatus(test)
	}
	cost := conditional(c, l, "clients would get 500 whatever the provider said", sink.Client|sink.Status)
	if isRecoverable {
		cost.Text = misjudged("would repeat", "would ignore")
	}
	return cost
}
