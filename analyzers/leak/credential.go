package leak

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/trackers/credentials"
)

const (
	readers    = "whoever reads logs, traces or the response can use it"
	inAnError  = "this puts a credential, %s, into an error: " + readers + "; leave it out"
	inURLError = "this passes on a *url.Error, which prints its URL and with it a credential, %s: " + readers +
		"; send the credential in a header, or keep the URL out and pass on only the Err inside the *url.Error"
)

// reportCredentials reports the credentials in errors, and returns where they are.
func reportCredentials(pass *check.Pass) (reported map[ast.Node]bool) {
	reported = map[ast.Node]bool{}
	report := func(uses []*event.Use, format string, fix func(*check.Pass, ast.Node) *check.Fix) {
		for _, use := range uses {
			if secret, ok := use.Source(); ok && !reported[use.Node] && !pass.InTest(use.Node) {
				reported[use.Node] = true
				pass.Report(check.Finding{Range: use.Node, Message: fmt.Sprintf(format, secret.Name), Path: []domain.Step{secret.Step}, Fix: fix(pass, use.Node)})
			}
		}
	}
	isScrubbed := map[ast.Node]bool{}
	for _, callers := range check.ByNode(errflow.Uses[credentials.Received](pass.Flow)) {
		isScrubbed[callers[0].Node] = !slices.ContainsFunc(callers, func(use *event.Use) bool { return !use.Detail.(credentials.Received).IsScrubbed })
	}
	// Where both hold, leaving the URL out of the format would mend nothing.
	report(domain.Filter(errflow.Uses[credentials.PassOn](pass.Flow), func(use *event.Use) bool { return !isScrubbed[use.Node] }), inURLError, urlFix)
	report(errflow.Uses[credentials.Expose](pass.Flow), inAnError, func(*check.Pass, ast.Node) *check.Fix { return nil })
	return reported
}
