package unclassified

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// checkSoughtTypes looks at the calls of errors.As for the error type of an SDK.
func checkSoughtTypes(pass *check.Pass) {
	var calls []*ast.CallExpr
	findable := map[ast.Node][]string{}
	for cursor := range pass.Root.Preorder((*ast.CallExpr)(nil)) {
		call := cursor.Node().(*ast.CallExpr)
		if provider, isKnown := models.FailureOfType(pass.SoughtType(call)); isKnown && !pass.InTest(call) {
			function := pass.FunctionOf(call)
			calls, findable[function] = append(calls, call), append(findable[function], provider)
		}
	}
	for _, call := range calls {
		name := types.TypeString(pass.SoughtType(call), (*types.Package).Name)
		pass.Defer(call, vainSearch{name, findable[pass.FunctionOf(call)], domain.PortableOrigins(pass.Flow.At(call.Args[0]).Origins)}, nil)
	}
}

// A vainSearch is a call of errors.As that may look for a type that the SDK behind the error never returns.
type vainSearch struct {
	Sought string
	// Findable lists the providers whose failures this call, or another in its function, can find.
	Findable []string
	Origins  []*domain.Origin
}

func (vainSearch) IsSettled() bool { return false }

func (s vainSearch) Judge(c *check.Case) *check.Verdict {
	var missed *domain.Origin
	for _, o := range c.ResolveWithCallers(s.Origins) {
		_, isKnown := models.SDKOfFailure(o.Provider)
		switch {
		case isKnown && !slices.Contains(s.Findable, o.Provider) && o.Sure&domain.HTTPFailure != 0:
			missed = o
		case o.Provider != "" || o.Kind() == domain.Unknown || o.AtRunTime || o.HasCause:
			return nil // it may be meant for this one
		}
	}
	if missed == nil || !c.Genkit.Reached() {
		return nil
	}
	sdk, _ := models.SDKOfFailure(missed.Provider)
	return &check.Verdict{
		Message: fmt.Sprintf("the error from %s never holds a %s: the code for that case never runs, and the provider's HTTP code goes unread; look for %s", missed.Source, s.Sought, sdk.Target),
		Path:    missed.Trail,
	}
}
