package unclassified

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/trackers/errortests"
)

// vainSearches looks at errors.As(err, &apiErr), for the error type of an SDK.
func vainSearches(pass *check.Pass) {
	var searches []*event.Use
	findable := map[ast.Node][]string{}
	for _, use := range errflow.Uses[errortests.Test](pass.Flow) {
		t := use.Detail.(errortests.Test)
		if provider, isKnown := models.FailureOfType(t.Target.Type); t.Form == event.As && isKnown && !pass.InTest(use.Node) {
			searches, findable[use.Function] = append(searches, use), append(findable[use.Function], provider)
		}
	}
	for _, use := range searches {
		sought := use.Detail.(errortests.Test).Target.Type
		name := types.TypeString(sought, (*types.Package).Name) + models.VersionOf(sought)
		pass.Defer(use.Node, vainSearch{name, findable[use.Function], domain.PortableOrigins(use.Origins)}, nil)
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
