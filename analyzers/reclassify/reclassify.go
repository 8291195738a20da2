package reclassify

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/trackers/rpc"
	"github.com/statuslint/statuslint/internal/errflow/trackers/servererrors"
)

//go:embed doc.go
var doc string

// Analyzer reports classified errors that are given a status again.
var Analyzer = check.New(check.Check{
	Name: "reclassify", DocFile: doc, Subjects: []check.Subject{relabelling{}, rpcBlame{}, answer500{}},
	Rules: []check.Rule{
		relabellings,
		// grpcstatus.Error(codes.Internal, "failed")
		check.OnNodes[rpc.Blame](func(uses []*domain.Use) check.Subject { return rpcBlame{uses} }, func(*check.Pass, []*event.Use) *check.Fix { return nil }),
		// http.Error(w, "sorry", 500)
		check.OnNodes[servererrors.Answer](func(uses []*domain.Use) check.Subject { return answer500{uses} }, codeFix),
	},
})

// relabellings looks at status.Errorf(status.ErrInternal, "load: %w", err).
func relabellings(pass *check.Pass) {
	for _, uses := range check.ByNode(errflow.Uses[domain.Relabel](pass.Flow)) {
		var r relabelling
		for _, use := range uses {
			r.Uses = append(r.Uses, relabel{use.Portable(), actorOf(use), wraps(use)})
		}
		pass.Defer(uses[0].Node, r, func() *check.Fix { return fix(pass, uses[0].Construction) })
	}
}

func actorOf(use *event.Use) string {
	switch {
	case use.Construction != nil && use.Result[0].Bare:
		return use.Result[0].Source + " in front"
	case use.Construction != nil:
		return use.Construction.Name
	case use.Helper.Name != "":
		return use.Helper.Name
	}
	return "this new error"
}

// wraps reports whether errors.Is may still find the old error.
func wraps(use *event.Use) bool {
	if use.Construction == nil {
		return !use.Detail.(domain.Relabel).Replaces
	}
	return !slices.ContainsFunc(use.Construction.Operands, func(p event.Part) bool { return slices.ContainsFunc(p.Dropped, (*domain.Origin).IsError) })
}

// A relabelling is a place that gives errors a status.
type relabelling struct{ Uses []relabel }

type relabel struct {
	Use   *domain.Use
	Actor string
	Wraps bool
}

func (r relabelling) IsSettled() bool {
	return !slices.ContainsFunc(r.Uses, func(r relabel) bool { return check.HasSymbols(r.Use.Origins) })
}

func (r relabelling) Links() check.Links {
	var uses []*domain.Use
	for _, one := range r.Uses {
		uses = append(uses, one.Use)
	}
	return check.LinksOf("relabel", uses...)
}

// Suits reports whether the call hands over an error of its own, which the helper is there to classify.
func (r relabelling) Suits(*check.Case) bool {
	return slices.ContainsFunc(r.Uses, func(r relabel) bool {
		return slices.ContainsFunc(r.Use.Origins, func(o *domain.Origin) bool { return o.Param == 0 })
	})
}

func (r relabelling) Judge(c *check.Case) *check.Verdict {
	for _, one := range r.Uses {
		// Nothing is displaced by status.Base(status.Of(err)), by a subtype of the old status, or by a PublicErrorf that keeps it.
		// Nor is it after errors.Is, errors.As, a comparison of statuses or a predicate has recognised the error, or status.Classified has found no status.
		// INVALID_ARGUMENT may become status.ErrInvalidOutput, and NOT_FOUND may become UNAUTHENTICATED or PERMISSION_DENIED.
		if old := domain.Strongest(c.Displaced(one.Use)); old != nil {
			return one.verdict(c, old)
		}
		if ended := one.endedContext(c); ended != nil {
			return one.verdict(c, ended)
		}
	}
	return nil
}

// endedContext returns the error of a context, if that is all that is made INTERNAL.
// Before core/status, Genkit answers both with 500. A call that can fail in other ways
// too, such as db.QueryContext, has an Incidental cancellation, and may be classified.
func (r relabel) endedContext(c *check.Case) *domain.Origin {
	status, isKnown := r.Use.Result[0].Status()
	old := c.Resolve(r.Use.Origins)
	isOther := func(o *domain.Origin) bool { return o.Made != domain.Context || o.Incidental }
	if !c.Genkit.HasStatus || !isKnown || status != codes.Internal || len(r.Use.Result) != 1 || len(old) == 0 || slices.ContainsFunc(old, isOther) {
		return nil
	}
	return old[0]
}

func (r relabel) verdict(c *check.Case, old *domain.Origin) *check.Verdict {
	given := r.Use.Result[0]
	status, _ := given.Status()
	action := fmt.Sprintf("replaces %s with %s", check.Describe(old), status)
	if was, known := old.Status(); known && was == status {
		action = fmt.Sprintf("classifies %s again", check.Describe(old))
	}
	cost := c.CostOf(check.Loss{Lost: old, Given: given, Wrapped: r.Wraps, Made: []domain.Place{given.Start()}})
	test := "errors.Is"
	if !c.Genkit.HasStatus {
		test = "errors.As"
	}
	return &check.Verdict{
		Message: fmt.Sprintf("%s %s: %s; use fmt.Errorf with %%w, or translate only what %s recognises", r.Actor, action, cost.Text, test),
		Path:    r.Use.Path(old), Onward: cost.Onward, Latent: cost.IsHarmless && old.Kind() == domain.Context,
	}
}
