package outcome

import (
	_ "embed"
	"fmt"
	"go/ast"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/trackers/outcomes"
)

//go:embed doc.go
var doc string

// Analyzer reports results that are used although the execution may have failed.
var Analyzer = check.New(check.Check{
	Name:    "outcome",
	DocFile: doc,
	Options: []check.Option{{Name: "finishreason", Usage: "also report every generate call whose finish reason nobody reads"}},
	Rules:   []check.Rule{nilResults, failedResponses, unjudgedExecutions, missingParts, constantStops, unreadCodes},
})

// failedResponses reports resp, err := generate(); if err != nil { log.Print(resp.Usage) }.
func failedResponses(pass *check.Pass) {
	reported := map[domain.Place]bool{}
	for _, use := range errflow.Uses[outcomes.AfterFailure](pass.Flow) {
		source := use.Marks[0]
		if pass.InTest(use.Node) || reported[source.Step.Place] {
			continue
		}
		reported[source.Step.Place] = true
		when := "whenever it fails"
		if use.Detail.(outcomes.AfterFailure).MayBePartial {
			when = "if it fails before the model is called"
		}
		pass.Report(check.Finding{
			Range:   use.Node,
			Message: fmt.Sprintf("the response of %s is nil %s: this panics; check it for nil first", source.Name, when),
			Path:    []domain.Step{source.Step}, Fix: failureFix(pass, use.Node, source.Step),
		})
	}
}

// nilResults reports recipe, _, err := genkit.GenerateData[Recipe](…); …; return recipe.Title.
func nilResults(pass *check.Pass) {
	// One missing check can leave several branches exposed.
	type cause struct {
		source   domain.Place
		function ast.Node
	}
	reported := map[cause]bool{}
	when := ""
	if !pass.Flow.Genkit.HasNilData {
		when = "once Genkit is upgraded, " // nothing else will warn of it then
	}
	for _, use := range errflow.Uses[outcomes.Dereference](pass.Flow) {
		source, ok := use.Source()
		if !ok || pass.InTest(use.Node) {
			continue
		}
		if c := (cause{source.Step.Place, use.Function}); !reported[c] {
			reported[c] = true
			pass.Report(check.Finding{
				Range: use.Node,
				Message: fmt.Sprintf("%sthe result of %s is nil, with no error, if the model stops early or asks for a tool: this panics; check it for nil first",
					when, source.Name),
				Path: []domain.Step{source.Step}, Latent: !pass.Flow.Genkit.HasNilData, Fix: nilFix(pass, use.Node, source.Step),
			})
		}
	}
}

// unjudgedExecutions reports out, err := agent.Run(…); …; return out.Message, with no look at out.Error.
func unjudgedExecutions(pass *check.Pass) {
	reported := map[ast.Node]bool{}
	for _, use := range errflow.Uses[*outcomes.Execution](pass.Flow) {
		e := use.Detail.(*outcomes.Execution)
		switch {
		case e.IsJudged() || pass.InTest(use.Node):
		case e.Report.Routine && pass.Option("finishreason"):
			pass.Report(check.Finding{
				Range:   use.Node,
				Message: fmt.Sprintf("the finish reason of %s is never read: a truncated or blocked answer passes for a whole one; check FinishReason", e.Name),
			})
		case e.Payload != nil && !reported[e.Payload]:
			reported[e.Payload] = true
			pass.Report(check.Finding{
				Range: e.Payload,
				Message: fmt.Sprintf("%s of %s is used and %s never read: a failed %s comes with a nil error and passes for a success; check Error first",
					e.Payload.Sel.Name, e.Name, verdict(e), e.Report.Noun),
				Path: []domain.Step{pass.Step(use.Node, e.Note())}, Fix: verdictFix(pass, e.Payload, e.Report.Noun),
			})
		}
	}
}

func verdict(e *outcomes.Execution) string {
	if len(e.Report.Verdict) == 1 {
		return "its " + e.Report.Verdict[0] + " is"
	}
	return "its " + check.List(e.Report.Verdict, "and") + " are"
}
