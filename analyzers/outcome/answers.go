package outcome

import (
	"fmt"
	"go/ast"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/trackers/outcomes"
)

// missingParts reports resp, err := genkit.Generate(…); …; return resp.Message.Content[0].Text.
func missingParts(pass *check.Pass) {
	reported := map[ast.Node]bool{}
	for _, use := range errflow.Uses[outcomes.Pick](pass.Flow) {
		answer, ok := use.Source()
		if !ok || pass.InTest(use.Node) {
			continue
		}
		// A helper of this package has the finding itself.
		at, path := use.Node, []domain.Step{answer.Step}
		if inHelper := source.NodeOf(use.Helper.Step); inHelper != nil {
			at, path = inHelper, append(path, pass.Step(use.Node, "it is passed to "+use.Helper.Name))
		} else if use.Helper.Name != "" {
			path = append(path, use.Helper.Step)
		}
		if reported[at] {
			continue
		}
		reported[at] = true
		lack := "no parts, with no error"
		if needs := use.Detail.(outcomes.Pick).Needs; needs > 1 {
			lack = fmt.Sprintf("fewer than %d parts", needs)
		}
		pass.Report(check.Finding{
			Range: at, Path: path, Fix: partsFix(pass, at, use.Detail.(outcomes.Pick).Needs),
			Message: fmt.Sprintf("%s can have %s: this panics; check the length of Content first, or use Text", answer.Name, lack),
		})
	}
}

// constantStops reports a model's return &ai.ModelResponse{FinishReason: ai.FinishReasonStop, …}, nil.
func constantStops(pass *check.Pass) {
	for _, uses := range check.ByNode(errflow.Uses[outcomes.ConstantStop](pass.Flow)) {
		if use := uses[0]; !pass.InTest(use.Node) {
			pass.Report(check.Finding{Range: use.Node, Message: fmt.Sprintf(
				"the model always reports FinishReasonStop and never reads %s: a truncated or blocked answer passes for a whole one; translate the provider's reason",
				use.Detail.(outcomes.ConstantStop).Reason)})
		}
	}
}

// unreadCodes reports a model's resp, err := client.Do(request), if only the body is read.
func unreadCodes(pass *check.Pass) {
	for _, uses := range check.ByNode(errflow.Uses[outcomes.UnreadCode](pass.Flow)) {
		if use := uses[0]; !pass.InTest(use.Node) {
			pass.Report(check.Finding{Range: use.Node, Message: fmt.Sprintf(
				"the %s uses the body of this response and never reads its HTTP code: a 429 or a 503 passes for an answer, or fails without its status; check StatusCode first",
				use.Detail.(outcomes.UnreadCode).Provider)})
		}
	}
}
