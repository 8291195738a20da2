package wrapverb

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/fmtverb"
)

//go:embed doc.go
var doc string

// Analyzer reports errors that lose their status by being turned into text.
var Analyzer = check.New(check.Check{
	Name:    "wrapverb",
	DocFile: doc,
	Options: []check.Option{
		{Name: "all", Usage: "also report errors that cannot carry a status"},
		{Name: "tests", Usage: "also report in test files"},
	},
	Rules:    []check.Rule{run},
	Subjects: []check.Subject{flattening{}},
})

func run(pass *check.Pass) {
	for _, use := range errflow.Uses[domain.Flatten](pass.Flow) {
		switch detail := use.Detail.(domain.Flatten); {
		case use.Construction != nil:
			deferConstruction(pass, use)
		case use.Helper.KnownErrorIn != domain.NoGenkit: // the helper has the finding
		case detail.Type != "":
			deferErrorType(pass, use, detail)
		default:
			deferHelperCall(pass, use)
		}
	}
}

// deferInTests defers a subject, and lets one in a test file wait for the option.
func deferInTests(pass *check.Pass, at analysis.Range, f flattening, fix func() *check.Fix) {
	if pass.InTest(at) && !pass.Option("tests") {
		pass.Excuse(at)
		return
	}
	f.Dropped = wrappable(f.Dropped)
	pass.Defer(at, f, fix)
}

// wrappable leaves out the errors that are no longer at hand, and the cancellations that a guard has excluded.
func wrappable(dropped []*domain.Origin) []*domain.Origin {
	return domain.MapOrigins(dropped, func(o *domain.Origin) *domain.Origin {
		switch {
		case o.Has(domain.TextOnly):
			return nil
		case o.Has(domain.ContextAlive):
			return o.Narrow(domain.Except(domain.AnyContext))
		}
		return o
	})
}

func deferHelperCall(pass *check.Pass, use *event.Use) {
	advice := "pass the error itself to a constructor that wraps it with %w"
	if use.Helper.GetsError {
		advice = "make it wrap with %w"
	}
	portable := use.Portable()
	deferInTests(pass, use.Node, flattening{
		Culprit: use.Helper.Name, Advice: advice, Dropped: portable.Origins, Made: link.Flattened(portable), Helper: portable.Helper,
		IsPanic: use.Detail.(domain.Flatten).IsPanic,
	}, nil)
}

// deferErrorType defers a literal of the user's error type, or a call of a function that makes one.
func deferErrorType(pass *check.Pass, use *event.Use, detail domain.Flatten) {
	portable := use.Portable()
	f := flattening{
		Culprit: detail.Type + ", which keeps only text,", Advice: "keep the error in a field, and return that from an Unwrap method",
		Dropped: portable.Origins, Made: link.Flattened(portable), Helper: portable.Helper, InType: &detail,
	}
	if detail.Field != "" {
		f.Culprit, f.Advice = detail.Type+", which has no Unwrap method,", "add one that returns "+detail.Field
	}
	deferInTests(pass, use.Node, f, func() *check.Fix { return unwrapFix(pass, use.Node, detail) })
}

func deferConstruction(pass *check.Pass, use *event.Use) {
	c := use.Construction
	// These are core.NewPublicError, and core.NewError up to Genkit v1.4.0.
	if c.Style == domain.OldPublicError || c.Style == domain.OldTextError {
		return // it has no way to wrap an error
	}
	parts := append([]event.Part{c.Message}, c.Operands...)
	strongest := make([]*domain.Origin, len(parts))
	for i, part := range parts {
		strongest[i] = domain.Strongest(domain.Filter(part.Dropped, (*domain.Origin).IsError))
	}
	// Only one operand can take the first %w.
	first := slices.Index(strongest, domain.Strongest(domain.Filter(strongest, func(o *domain.Origin) bool { return o != nil })))
	for i, part := range parts {
		if strongest[i] == nil {
			continue
		}
		// In fmt.Errorf("%w; fallback: %v", err, fallbackErr), the first failure is meant to give the status.
		if part.IsSecondary && c.Style != domain.OldError {
			pass.Excuse(c.Call)
			continue
		}
		at, name := culprit(pass, c, part)
		f := flattening{
			Culprit: name, Advice: advice(pass, c, part), Dropped: domain.PortableOrigins(part.Dropped), Made: link.Flattened(&use.Use),
			At: pass.Step(c.Call, "").Place, Style: c.Style, ContextEnded: c.ContextEnded, IsPanic: use.Detail.(domain.Flatten).IsPanic,
		}
		if c.Wraps() && c.Style != domain.OldError {
			f.Kept = domain.PortableOrigins(c.Result)
		}
		if c.Relabel != nil {
			f.Relabel = c.Relabel.Portable()
		}
		deferInTests(pass, at, f, func() *check.Fix { return fix(pass, c, part, i == first && !c.Wraps()) })
	}
}

// culprit returns the verb that prints an operand, or else the operand.
func culprit(pass *check.Pass, c *event.Construction, operand event.Part) (at analysis.Range, name string) {
	at, name = c.Call, c.Name
	if operand.Expr != nil {
		at = operand.Expr
	}
	if len(operand.Verbs) > 0 && c.Message.Expr != nil {
		verb := operand.Verbs[0]
		name = c.Format.Text[verb.Start:verb.End]
		if pos, end, ok := fmtverb.Locate(pass.Pass, c.Message.Expr, verb.Start, verb.End); ok {
			at = check.Span{From: pos, To: end, In: c.Message.Expr}
		}
	}
	return at, name
}

func advice(pass *check.Pass, c *event.Construction, operand event.Part) string {
	switch {
	case c.Style == domain.OldError:
		return "make it the last error argument, which is the one that is wrapped"
	case c.Style < domain.FmtErrorf:
		return "use fmt.Errorf with %w"
	case gotype.IsErrorList(operand.Type):
		return "use %w with errors.Join"
	case c.Wraps() && wrapsOne(pass, c):
		return "use fmt.Errorf, which can wrap both"
	case c.Wraps():
		return "use %w for it too"
	case !gotype.IsError(operand.Type):
		return "pass the error itself under %w"
	}
	return "use %w"
}
