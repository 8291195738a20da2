package dropped

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/trackers/failures"
	"github.com/statuslint/statuslint/internal/errflow/trackers/outcomes"
)

// emptySuccesses looks at
//
//	if err != nil { log.Print(err) }
//	return Letter{Body: text}, nil
func emptySuccesses(pass *check.Pass) {
	isHidden := map[ast.Node]bool{}
	for _, use := range errflow.Uses[failures.Exit](pass.Flow) {
		exit := use.Detail.(failures.Exit)
		_, hides := dropAt(exit)
		isHidden[exit.Of] = isHidden[exit.Of] || hides
	}
	panics := map[ast.Node]bool{} // which outcome reports
	for _, use := range errflow.Uses[outcomes.AfterFailure](pass.Flow) {
		panics[source.NodeOf(use.Marks[0].Step)] = !use.Detail.(outcomes.AfterFailure).MayBePartial
	}
	for _, use := range errflow.Uses[outcomes.Dereference](pass.Flow) {
		if nilResult, ok := use.Source(); ok && pass.Flow.Genkit.HasNilData {
			panics[source.NodeOf(nilResult.Step)] = true
		}
	}
	check.On(func(pass *check.Pass, use *event.Use, s event.Swallow) {
		if panics[s.Of] {
			return
		}
		e := emptySuccess{
			Result: s.Result, Lost: domain.PortableOrigins(use.Origins), IsHidden: isHidden[s.Of],
			Action: "is ignored", Cost: "%s told of a success, with that result left empty", Advice: "return the error, or give a default",
		}
		switch {
		case s.Rows != "":
			e.Action, e.Cost, e.Advice = s.Rows+".Err() is never returned", "if the query breaks off, %s given the rows so far as all", "return that error after the loop"
		case !s.IsRead:
			e.Action = "is never read"
		case s.IsLogged:
			e.Action = "is only logged"
		}
		if e.IsUnseenJob = s.IsJob && !s.IsLogged; s.IsJob {
			e.Cost, e.Advice = "%s told of a success, although the work is not done", "return the error"
		}
		if s.Skips {
			e.Cost, e.Advice = "if every pass of the loop fails, "+e.Cost, "return the error, at least if none has succeeded"
		}
		pass.Defer(use.Node, e, func() *check.Fix { return swallowFix(pass, use.Node, s) })
	})(pass)
}

// An emptySuccess is a failure that is swallowed, which is a mistake if someone gets the result that it has left empty.
type emptySuccess struct {
	Result domain.Symbol
	// Lost is empty for the rows of a query.
	Lost []*domain.Origin
	// IsHidden is whether the return has a finding of its own if the error has a status.
	IsHidden bool
	// IsUnseenJob is whether the call is made for its effect, and its failure is not even logged.
	IsUnseenJob bool
	// Cost has a %s for who is harmed.
	Action, Cost, Advice string
}

func (emptySuccess) IsSettled() bool { return false }

func (e emptySuccess) Judge(c *check.Case) *check.Verdict {
	origins := c.Resolve(e.Lost)
	lost := domain.Strongest(domain.Filter(origins, isOutage))
	isGenkits := lost != nil && lost.Kind() == domain.Classified
	if len(e.Lost) > 0 && lost == nil || e.IsHidden && slices.ContainsFunc(origins, drop{}.isUnmeant) {
		return nil
	}
	// Any other failure is Genkit's business only in the result of a flow or a tool.
	audience := c.AudienceOf(c.Package, e.Result)
	if audience.Kind == link.Nobody || (audience.Kind == link.User || e.IsUnseenJob) && !isGenkits {
		return nil
	}
	who := map[link.AudienceKind]string{link.User: "the client is", link.FlowCaller: "the flow's caller is", link.ToolCaller: "the model is"}[audience.Kind]
	verdict := &check.Verdict{Message: fmt.Sprintf("%s: %s; %s", e.Action, fmt.Sprintf(e.Cost, who), e.Advice), Onward: []domain.Step{audience.Step}}
	if lost != nil {
		verdict.Message, verdict.Path = "the error from "+lost.Source+" "+verdict.Message, lost.Trail
	}
	return verdict
}

// isOutage reports whether an error comes from a model or another server, and no test has picked it out.
func isOutage(o *domain.Origin) bool {
	if o.Kind() == domain.Classified {
		return o.May != domain.StatusClasses(codes.NotFound) && drop{}.isUnmeant(o)
	}
	return o.IsRemote() && !o.Matched && o.Sure != 0
}
