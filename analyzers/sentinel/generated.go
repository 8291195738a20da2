package sentinel

import (
	"fmt"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/trackers/errortests"
	"github.com/statuslint/statuslint/internal/errflow/trackers/outcomes"
)

// soughtRefusal looks at errors.Is(err, ai.ErrGenerationBlocked).
func soughtRefusal(pass *check.Pass, use *event.Use, t errortests.Test) {
	if s := t.Target.AsSentinel(); t.Form == event.Is && s != nil && models.IsRefusal(s.Sentinel.PackagePath, s.Sentinel.Name) {
		pass.Defer(use.Node, refusalTest{s.ID(), domain.PortableOrigins(use.Origins)}, nil)
	}
}

// A refusalTest looks in Tested for the sentinel with the ID Refusal.
type refusalTest struct {
	Refusal string
	Tested  []*domain.Origin
}

func (r refusalTest) IsSettled() bool { return false }

func (r refusalTest) Judge(c *check.Case) *check.Verdict {
	tested := c.Resolve(r.Tested)
	i := slices.IndexFunc(tested, func(o *domain.Origin) bool { return o.Has(outcomes.NeverRefusal) })
	own := c.ModelFailures(c.Package)
	mayBeRefusal := func(o *domain.Origin) bool {
		return o.Kind() >= domain.Unknown && o.Kind() != domain.Context && !o.Has(outcomes.NeverRefusal) && o.Narrow(r.found()) != nil
	}
	isRefusal := func(o *domain.Origin) bool { return slices.Contains(o.Matches, r.Refusal) }
	// A tool, middleware or one of the program's own models may still raise the sentinel.
	if i < 0 || slices.ContainsFunc(tested, mayBeRefusal) || slices.ContainsFunc(own, isRefusal) {
		return nil
	}
	return &check.Verdict{
		Message: fmt.Sprintf("%s returns a refusal as a response, and not as ai.ErrGenerationBlocked: this test misses it; "+
			"compare the response's FinishReason with ai.FinishReasonBlocked", tested[i].Source),
		Path: tested[i].Trail,
	}
}

func (r refusalTest) found() domain.Narrowing {
	found := domain.Only(domain.AnyStatus)
	found.Is = []string{r.Refusal}
	return found
}

// comparedContextError looks at err == context.Canceled.
func comparedContextError(pass *check.Pass, use *event.Use, t errortests.Test) {
	// A flow hands its error back as it is.
	isOfFlow := func(o *domain.Origin) bool { return o.IsFlow || o.Keep == domain.KeepFlows }
	if t.Form != event.Comparison || !t.MayBeWrapped || !t.IsTargetFixed || !domain.HasKind(t.Target.Origins, domain.Context) || slices.ContainsFunc(use.Origins, isOfFlow) {
		return
	}
	operator, _, fix := comparisonOf(pass, t)
	if operator == "switch" {
		fix = nil
	}
	pass.Defer(use.Node, contextComparison{operator, types.ExprString(t.Target.Expr), domain.PortableOrigins(use.Origins)}, fix)
}

// A contextComparison compares Tested with a context error itself.
type contextComparison struct {
	Operator, Target string
	Tested           []*domain.Origin
}

func (s contextComparison) IsSettled() bool { return !check.HasSymbols(s.Tested) }

func (s contextComparison) Judge(c *check.Case) *check.Verdict {
	for _, o := range c.ResolveWithCallers(s.Tested) {
		if o.AtRunTime && o.May&domain.AnyContext != 0 {
			return &check.Verdict{
				Message: fmt.Sprintf("%s compares with %s itself: the error from %s is not equal once a plugin has wrapped it; use errors.Is",
					s.Operator, s.Target, o.Source),
				Path: o.Trail,
			}
		}
	}
	return nil
}
