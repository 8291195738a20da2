package check

import (
	"fmt"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/link"
)

// A Loss is an error whose receivers get another in its place.
type Loss struct {
	Lost *domain.Origin
	// Given is the status error that they get, or nil for a plain one.
	Given *domain.Origin
	// Wrapped is whether errors.Is still finds the lost error.
	Wrapped bool
	// Made holds the places where the other error is made.
	Made []domain.Place
}

// A Cost is what a mistake does to those who receive its error.
type Cost struct {
	Text string
	// Onward leads to the receiver.
	Onward []domain.Step
	// IsBorne is whether the program is shown to have that receiver, and IsSpared whether it is shown to have none.
	IsBorne, IsSpared bool
}

// Receivers are those who get an error.
type Receivers []*link.Receiver

// Find returns the nearest receiver of a kind, or nil.
func (all Receivers) Find(kind link.ReceiverKind) *link.Receiver {
	return all.find(func(r *link.Receiver) bool { return r.Kind == kind })
}

// StatusTest returns the nearest test that reads a status, or nil.
func (all Receivers) StatusTest() *link.Receiver {
	return all.find(func(r *link.Receiver) bool { return r.Kind == link.Test && r.Found.May&domain.AnyStatus != 0 })
}

func (all Receivers) find(accept func(*link.Receiver) bool) *link.Receiver {
	if i := slices.IndexFunc(all, accept); i >= 0 {
		return all[i]
	}
	return nil
}

// Borne is the cost that a receiver bears.
func Borne(text string, by ...*link.Receiver) Cost {
	cost := Cost{Text: text, IsBorne: true}
	for _, r := range by {
		if r != nil {
			cost.Onward = append(cost.Onward, r.Step)
		}
	}
	return cost
}

// CostOf words what a loss costs. It claims nothing of a receiver that the program is not shown to have.
func (c *Case) CostOf(loss Loss) Cost {
	receivers := Receivers(c.Receivers(c.Package, loss.Made...))
	client, model, tool := receivers.Find(link.Client), receivers.Find(link.Model), receivers.Find(link.Tool)
	test := receivers.find(func(r *link.Receiver) bool { return r.Kind == link.Test && c.defeats(loss, r) })
	isMisjudged := model != nil && c.Genkit.HasMiddleware && loss.Lost.Kind() != domain.Context
	isKnown := c.KnowsReceivers(c.Package) && !c.IsPlugin(c.Package) // a plugin's examples are not its users
	onlyTools := tool != nil && model == nil && receivers.Find(link.Flow) == nil

	switch answer := c.clientsGet(loss, ""); {
	case isMisjudged && c.UsesRecovery(c.Package):
		return Borne("Retry and Fallback misjudge it", model)
	case client != nil && answer != "":
		return Borne(answer, receivers.Find(link.Flow), client)
	case test != nil:
		return Borne(fmt.Sprintf("%s in %s no longer recognises it", test.Code, test.Function), test)
	case onlyTools && !loss.Wrapped && c.Genkit.KeepsCauses:
		cost := Borne("errors.Is no longer finds it in the error of the generate call that runs the tool", tool)
		cost.IsBorne, cost.IsSpared = false, isKnown
		return cost
	case !isKnown && isMisjudged:
		return Cost{Text: "Retry and Fallback would misjudge it", Onward: []domain.Step{model.Step}}
	case !isKnown && !onlyTools && answer != "":
		return Cost{Text: c.clientsGet(loss, "would ")}
	case loss.Wrapped:
		return Cost{Text: "whoever asks for its status gets the new one", IsSpared: isKnown}
	}
	return Cost{Text: "errors.Is and errors.As cannot reach it", IsSpared: isKnown}
}

// defeats reports whether a test would have found the lost error, and does not find the other.
func (c *Case) defeats(loss Loss, test *link.Receiver) bool {
	lost, seeksIdentity := loss.Lost.Narrow(test.Found), len(test.Found.Is) > 0
	switch {
	case lost == nil || (seeksIdentity && loss.Wrapped):
		return false
	case test.Found.May == domain.PlainClass && seeksIdentity && !slices.Contains(slices.Concat(loss.Lost.Matches, loss.Lost.MayMatch), test.Found.Is[0]):
		return false // an error of which little is known could wrap any plain one
	case loss.Given != nil && seeksIdentity:
		return loss.Given.Narrow(test.Found) == nil
	}
	return true
}

// clientsGet says how Genkit's handler answers differently, or is "" if it does not.
func (c *Case) clientsGet(loss Loss, would string) string {
	now, label := 500, codes.Internal.Label()
	if loss.Given != nil {
		given, _ := loss.Given.Status()
		now, label = c.HTTPCode(loss.Given), given.Label()
	}
	lost := loss.Lost
	_, isKnown := lost.Status()
	switch {
	case isKnown && c.HTTPCode(lost) != now:
		return fmt.Sprintf("clients %sget %d instead of %d", would, now, c.HTTPCode(lost))
	case isKnown && lost.Public && c.Genkit.HasStatus && (loss.Given == nil || !loss.Given.Public):
		return fmt.Sprintf("clients %sread %q instead of its public message", would, label)
	case isKnown || lost.Kind() == domain.Plain:
		return ""
	case lost.Kind() != domain.Context:
		return fmt.Sprintf("clients %sget %d whatever went wrong", would, now)
	case !c.Genkit.HasStatus:
		return "" // that handler makes nothing of a cancellation
	}
	var before []int
	for _, s := range (lost.May & domain.AnyContext).Answered().Statuses() {
		before = append(before, s.HTTPCode())
	}
	return fmt.Sprintf("clients %sget %d instead of %s", would, now, List(before, "or"))
}

// HTTPCode is what Genkit's handler answers for an origin with one status. Before
// core/status it knew nothing of core.UserFacingError.
func (c *Case) HTTPCode(o *domain.Origin) int {
	s, _ := o.Status()
	if o.UserFacing && !c.Genkit.HasStatus {
		return 500
	}
	return s.HTTPCode()
}
