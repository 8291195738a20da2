package check

import (
	"fmt"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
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
	// IsProven is whether the program is shown to have that receiver, and IsHarmless whether it is shown to have none.
	IsProven, IsHarmless bool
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

// Proven is the cost to a receiver that the program is shown to have.
func Proven(text string, by ...*link.Receiver) Cost {
	cost := Cost{Text: text, IsProven: true}
	for _, r := range by {
		if r != nil {
			cost.Onward = append(cost.Onward, r.Step)
		}
	}
	return cost
}

// IsHarmless reports whether every way of the errors that a package makes at the places has been seen to its end, and none
// meets the given sinks. If one may, onward leads there.
func (c *Case) IsHarmless(path string, harmed sink.Set, made ...domain.Place) (onward []domain.Step, isHarmless bool) {
	if !c.KnowsReceivers(path) || len(made) == 0 {
		return nil, false
	}
	found := c.MayReach(path, link.Search{Sinks: harmed | sink.Unknown | sink.API}, made...)
	if found == nil || found.Sinks == sink.API {
		return nil, found == nil
	}
	return []domain.Step{StepTo(found)}, false
}

// MayNotice returns a receiver that may do one of some things to the error made at a place, or nil. Tests count, since a fix must not break them.
func (c *Case) MayNotice(sinks sink.Set, made domain.Place) *link.Witness {
	return c.MayReach(c.Package, link.Search{Sinks: sinks, WithTests: true}, made)
}

// StepTo is the step to a place that an error may get to.
func StepTo(w *link.Witness) domain.Step {
	note := "it may get here"
	if w.Sinks&sink.Unknown != 0 {
		note = "it cannot be followed from here"
	}
	return domain.Step{Place: w.Place, Note: note}
}

// CostOf words what a loss costs. It claims nothing of a receiver that the program is not shown to have.
func (c *Case) CostOf(loss Loss) Cost {
	receivers := Receivers(c.Receivers(c.Package, loss.Made...))
	client, model, tool := receivers.Find(link.Client), receivers.Find(link.Model), receivers.Find(link.Tool)
	test := receivers.find(func(r *link.Receiver) bool { return r.Kind == link.Test && c.defeats(loss, r) })
	isMisjudged := model != nil && c.Genkit.HasMiddleware && loss.Lost.Kind() != domain.Context
	answer := c.clientsGet(loss, "")
	switch {
	case isMisjudged && c.UsesRecovery(c.Package):
		return Proven("Retry and Fallback misjudge it", model)
	case client != nil && answer != "":
		return Proven(answer, receivers.Find(link.Flow), client)
	case test != nil:
		return Proven(fmt.Sprintf("%s in %s no longer recognises it", test.Code, test.Function), test)
	}

	harmed := sink.Status
	if answer != "" {
		harmed |= sink.Client
	}
	if loss.Lost.May&domain.AnyContext != 0 {
		harmed |= sink.Cancellation
	}
	if loss.Lost.Kind() != domain.Context && c.UsesRecovery(c.Package) {
		harmed |= sink.Model
	}
	onward, isHarmless := c.IsHarmless(c.Package, harmed, loss.Made...)
	isKnown := isHarmless && !c.IsPlugin(c.Package) // a plugin's examples are not its users
	onlyTools := tool != nil && model == nil && receivers.Find(link.Flow) == nil
	switch {
	case onlyTools && !loss.Wrapped && c.Genkit.KeepsCauses:
		cost := Proven("errors.Is no longer finds it in the error of the generate call that runs the tool", tool)
		cost.IsProven, cost.IsHarmless = false, isKnown
		return cost
	case !isKnown && isMisjudged:
		return Cost{Text: "Retry and Fallback would misjudge it", Onward: []domain.Step{model.Step}}
	case !isKnown && !onlyTools && answer != "":
		return Cost{Text: c.clientsGet(loss, "would "), Onward: onward}
	case loss.Wrapped:
		return Cost{Text: "whoever asks for its status gets the new one", Onward: onward, IsHarmless: isKnown}
	}
	return Cost{Text: "errors.Is and errors.As cannot reach it", Onward: onward, IsHarmless: isKnown}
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
	case isSorted(lost):
		return fmt.Sprintf("clients %sget %d for each status that is not tested for", would, now)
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
