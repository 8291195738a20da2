package wrapverb

import (
	"fmt"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/errflow/trackers/interrupts"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
)

// A flattening is an operand of which a new error keeps only the text.
type flattening struct {
	Culprit, Advice string
	Dropped         []*domain.Origin
	// Made is where the new error is made.
	Made []domain.Place
	// Helper is set if a helper makes it. The rest describes a constructor.
	Helper domain.Helper
	// InType is set if it is of the user's own type.
	InType *domain.Flatten

	// At is its call.
	At    domain.Place
	Style domain.Style
	// Kept is what the new error is if it wraps another operand, as with "%w: %v".
	Kept         []*domain.Origin
	Relabel      *domain.Use
	ContextEnded bool
	IsPanic      bool
}

func (f flattening) IsSettled() bool {
	return !f.IsPanic && !check.HasSymbols(f.Dropped) && (domain.HasKind(f.Dropped, domain.Classified) || !domain.HasKind(f.Dropped, domain.Context))
}

func (f flattening) Links() check.Links {
	return check.LinksOf("", &domain.Use{Origins: f.Dropped, Helper: f.Helper})
}

func (f flattening) Judge(c *check.Case) *check.Verdict {
	if len(c.Displaced(f.Relabel)) > 0 {
		return nil // it is reclassify's
	}
	// Near Genkit, a function that knows that it has an error answers for its callers.
	dropped := c.Resolve(f.Dropped)
	if c.Closeness != domain.NoGenkit && !f.Helper.GetsError {
		dropped = c.ResolveWithCallers(f.Dropped)
	}
	if len(dropped) == 0 && c.Option("all") {
		dropped = check.Symbols(f.Dropped) // nothing is wired to them yet
	}
	lost := domain.Strongest(domain.Filter(dropped, func(o *domain.Origin) bool { return f.matters(c, o) }))
	steering := slices.IndexFunc(dropped, interrupts.Steers)
	steers := steering >= 0 && !f.missesToolLoop(c)
	if steers {
		lost = dropped[steering]
	}
	if lost == nil {
		return nil
	}
	path := lost.Trail
	if f.Helper.Name != "" {
		path = append(slices.Clip(path), f.Helper.Step)
	}
	what, cost := "the cause from "+lost.Source, check.Cost{Text: "errors.Is and errors.As cannot reach it"}
	switch {
	case steers && lost.Has(interrupts.Pauses):
		what, cost = "the interrupt from "+lost.Source, check.Proven("the generation fails instead of pausing")
	case steers:
		what, cost = "the answer for the model from "+lost.Source, check.Proven("the generation fails, and the model cannot correct itself")
	case lost.AtRunTime && !c.Genkit.HasCodes: // it has no status
	case !f.Style.GivesStatus():
		what, cost = check.Describe(lost), f.costOf(c, lost)
	}
	if !cost.IsProven && f.onlyTellsModel(c) {
		return nil
	}
	return &check.Verdict{
		Message: fmt.Sprintf("%s drops %s: %s; %s", f.Culprit, what, cost.Text, f.Advice),
		Path:    path, Onward: cost.Onward,
		Latent: cost.IsHarmless && lost.Kind() != domain.Classified && !c.Option("all"),
		Unsafe: !f.isHarmless(c),
	}
}

// missesToolLoop reports whether the new error leaves a model or a whole generation, and no tool. There an interrupt is a failure, wrapped or not.
func (f flattening) missesToolLoop(c *check.Case) bool {
	made := []domain.Place{f.At, f.Helper.Step.Place}
	return c.Leaving(c.Package, made, domain.GenerateMiddleware, domain.Middleware, domain.Model) != nil &&
		c.Leaving(c.Package, made, domain.Tool, domain.ToolMiddleware) == nil
}

// onlyTellsModel reports whether tools hand the new error to the model, which reads only its text, and never fail with it.
func (f flattening) onlyTellsModel(c *check.Case) bool {
	leaving := c.Leaving(c.Package, f.Made, domain.Tool, domain.ToolMiddleware)
	return leaving != nil && !slices.ContainsFunc(leaving, func(o *domain.Origin) bool { return !o.Has(interrupts.TellsModel) })
}

// costOf is the cost of losing an error. An agent's clients get no HTTP code for it, but read its status in the output.
func (f flattening) costOf(c *check.Case, lost *domain.Origin) check.Cost {
	cost := c.CostOf(check.Loss{Lost: lost, Made: f.Made})
	if !cost.IsProven && lost.Kind() == domain.Classified && c.Leaving(c.Package, f.Made, domain.Agent) != nil {
		cost.Text = "the agent's output says INTERNAL whatever went wrong"
	}
	return cost
}

// matters reports whether it is worth a finding that only the text of o is kept.
func (f flattening) matters(c *check.Case, o *domain.Origin) bool {
	switch kind := o.Kind(); {
	case f.IsPanic:
		// panic(fmt.Errorf("%v", err)) loses nothing unless code that recovers may read the status.
		return kind == domain.Classified && c.MayReach(c.Package, link.Search{Sinks: sink.Unknown | sink.Client | sink.Status}, link.AnyPanic) != nil
	case f.InType != nil:
		// A type with an HTTP code is how a program answers, unless somebody is shown to want the status.
		// One that is made after a test such as errors.Is(err, ErrNoDish) is a deliberate translation.
		return kind == domain.Classified && !o.Matched && (!f.InType.HasHTTPCode || c.CostOf(check.Loss{Lost: o, Made: f.Made}).IsProven)
	case f.Kept != nil:
		// "%w: %v" is a choice, and a bad one only if it picks the error with less to say.
		return kind == domain.Classified && !f.ContextEnded && !domain.HasKind(c.Resolve(f.Kept), domain.Classified)
	case kind == domain.Classified || f.Style == domain.StatusErrorf:
		return true
	case f.Helper.GetsError:
		return false
	case c.Option("all") && f.Helper.Name == "":
		return true
	case kind == domain.Context:
		return f.isCancellationOfNote(c, o)
	}
	return o.Kind() == domain.Unknown && o.External && c.Closeness != domain.NoGenkit
}

// isCancellationOfNote reports whether losing a cancellation is worth a finding. Away from Genkit,
// and on a Genkit whose handler makes nothing of one, somebody must be shown to care.
// That is a Genkit before v1.12.0, where the result of ctx.Err() itself still counts.
func (f flattening) isCancellationOfNote(c *check.Case, o *domain.Origin) bool {
	isAskedFor := !o.Incidental && len(o.Trail) == 1
	if c.Closeness != domain.NoGenkit && (c.Genkit.HasStatus || isAskedFor) {
		return true
	}
	return c.Genkit.Reached() && c.CostOf(check.Loss{Lost: o, Made: f.Made}).IsProven
}
