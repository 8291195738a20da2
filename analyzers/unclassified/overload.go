package unclassified

import (
	"fmt"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/link"
)

// This file judges the failures of a provider that a flow calls over HTTP itself.

// overload holds the codes that mean the same to the flow's client: wait, and try again.
// A provider's 401 or 404 is about the program's own request, and is rightly answered with 500.
var overload = domain.HTTPClasses(429, 503)

func hidesOverload(o *domain.Origin) bool {
	return o.Kind() == domain.Plain && o.Provider == domain.HTTPResponse && o.Sure&overload != 0
}

func judgeOverload(c *check.Case, l link.ActionError) judgement {
	if isRecognised(c, l) {
		return judgement{}
	}
	list := (l.Origin.Sure & overload).HTTPCodes()
	var statuses []string
	for _, code := range list {
		name := "core." + codes.FromHTTPCode(code).String()
		if c.Genkit.HasStatus {
			name = "status." + codes.FromHTTPCode(code).SentinelName()
		}
		statuses = append(statuses, fmt.Sprintf("a %d with %s", code, name))
	}
	j := judgement{
		what: fmt.Sprintf("a provider's %s leaves %s with no status", check.List(list, "or"), actionName(l)),
		cost: costToClients(c, l, codes.FromHTTPCode(list[0])), advice: "classify " + check.List(statuses, "and"),
	}
	if l.Origin.May&permanent != 0 {
		j.advice += ", but do not pass on a code such as 401 or 404, which is not the client's fault"
	}
	// A handler of the program's own gains nothing from a status unless it reads one.
	if receivers := receiversOfFlow(c, l); receivers.Find(link.Client) == nil && (receivers.Find(link.Handler) == nil || receivers.StatusTest() == nil) {
		// The finding is latent, as it is if nothing serves the flow.
		j.cost = check.Cost{Text: fmt.Sprintf("clients would get 500 instead of %d", list[0]), IsHarmless: true}
	}
	return j
}
