package leak

import (
	"cmp"
	"fmt"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
)

const (
	clientsRead      = "clients read internal details"
	clientsWouldRead = "clients would read internal details"
	fixedMessage     = "log it and send a fixed message"
)

// sent judges a [domain.Send].
func sent(c *check.Case, use *domain.Use) *check.Verdict {
	send := use.Detail.(domain.Send)
	if send.Writer != 0 && len(use.Result) == 0 { // only callers know what the writer is
		return nil
	}
	text := read(c, use.Origins, c.Resolve)
	private := text.private()
	if private == nil && (send.IsServerError || send.Via == domain.InReturnedErr) {
		private = text.unfollowed()
	}
	if private == nil {
		return nil
	}
	cost, isSent := costOfSending(c, send, use.Result)
	if !isSent {
		return nil
	}
	return &check.Verdict{
		Message: fmt.Sprintf("%s %s: %s; %s", cmp.Or(use.Helper.Name, send.Callee, "this"), fmt.Sprintf(actions[send.Via], describe(private)), cost.Text, adviceOnSending(c, send, text.isAtHand(private))),
		Path:    use.Path(private), Onward: cost.Onward, Latent: cost.IsHarmless,
	}
}

var actions = map[domain.Route]string{
	domain.InResponse:    "sends %s",
	domain.InCall:        "sends %s",
	domain.InDatabase:    "saves %s where it is served from",
	domain.InTemplate:    "hands %s to a template",
	domain.InResult:      "puts %s into the result",
	domain.InChunk:       "puts %s into the flow's stream",
	domain.InReturnedErr: "returns %s to a framework that sends it",
}

// costOfSending reports whether what is sent by a route goes to clients at all. outlets is the use's Result.
func costOfSending(c *check.Case, send domain.Send, outlets []*domain.Origin) (cost check.Cost, isSent bool) {
	// The hook and the transport are set where the server is built, which may be in any package up to main.
	if send.Hook != "" && (c.Extent == link.Partial || c.Extent == link.Damaged || c.IsBoundFor(c.Package, send.Hook)) {
		return cost, false
	}
	if send.IsOverMCP && (c.Extent == link.Partial || c.StaysLocal(c.Package, send)) {
		return cost, false
	}
	if send.To != "" {
		return costOfConduit(c, send.To)
	}
	if len(outlets) == 0 && send.Via != domain.InChunk {
		return check.Proven(clientsRead), true
	}
	for _, outlet := range c.Behind(outlets) {
		switch {
		case outlet.Outlet == domain.HandlerOutlet:
			return check.Cost{Text: clientsRead, Onward: outlet.Trail[:1]}, true
		case outlet.Symbol.IsLibrary() && send.Via == domain.InResult && !isSent:
			cost, isSent = costOfConduit(c, outlet.Symbol)
		case outlet.Outlet == domain.FlowOutlet && send.Via != domain.InReturnedErr && !cost.IsProven:
			cost, isSent = costOfShowing(c, outlet.Start()), true
		}
	}
	return cost, isSent
}

func costOfConduit(c *check.Case, conduit domain.Symbol) (cost check.Cost, isSent bool) {
	switch audience := c.AudienceOf(c.Package, conduit); {
	case audience.Kind == link.FlowCaller:
		return costOfShowing(c, audience.Step.Place), true
	case audience.Kind != link.User:
		return cost, false
	case conduit.IsLibrary():
		return check.Proven("the model's answers go the same way, so " + clientsRead), true
	default:
		return check.Cost{Text: clientsRead, Onward: []domain.Step{audience.Step}}, true
	}
}

// costOfShowing is the cost of private text in the public error, or the output of the flow, that is made at a place.
func costOfShowing(c *check.Case, made domain.Place) check.Cost {
	receivers := check.Receivers(c.Receivers(c.Package, made))
	if client := receivers.Find(link.Client); client != nil {
		return check.Proven(clientsRead, client)
	}
	// The program's own handler may show it.
	isAnswered := receivers.Find(link.Handler) != nil || receivers.StatusTest() != nil
	onward, isHarmless := c.IsHarmless(c.Package, sink.Client|sink.Handler|sink.Status, made)
	return check.Cost{Text: clientsWouldRead, Onward: onward, IsHarmless: isHarmless && !isAnswered}
}

// adviceOnSending says what to send instead. isAtHand is whether the code has the classified error itself.
func adviceOnSending(c *check.Case, send domain.Send, isAtHand bool) string {
	switch {
	case send.Via == domain.InReturnedErr:
		return "log it and return an error of the framework's with a fixed message"
	case send.Via == domain.InDatabase && (!c.Genkit.HasStatus || !isAtHand):
		return "log it and save a fixed message"
	case send.Via == domain.InDatabase:
		return "save status.PublicMessage(err)"
	case !c.Genkit.HasStatus || !isAtHand:
		return fixedMessage
	case send.SetsCode:
		return "send status.PublicMessage(err) with status.Of(err).HTTPCode()"
	}
	return "send status.PublicMessage(err)"
}
