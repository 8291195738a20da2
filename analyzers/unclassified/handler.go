package unclassified

import (
	"fmt"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/trackers/rpc"
)

// rawReturns looks at return nil, err in a gRPC or Connect handler.
func rawReturns(pass *check.Pass, use *event.Use, r rpc.Return) {
	if check.HasSymbols(use.Origins) || domain.HasKind(use.Origins, domain.Classified) {
		pass.Defer(use.Node, rawReturn{r, domain.PortableOrigins(use.Origins)}, nil)
	}
}

// A rawReturn is a return of an RPC handler that may hand Genkit's errors to the RPC library.
type rawReturn struct {
	rpc.Return
	Origins []*domain.Origin
}

func (rawReturn) IsSettled() bool { return false }

func (r rawReturn) Judge(c *check.Case) *check.Verdict {
	raw := domain.Filter(c.Resolve(r.Origins), func(o *domain.Origin) bool { return o.Kind() == domain.Classified && o.Sure&domain.AnyStatus != 0 })
	lost := domain.Strongest(raw)
	if lost == nil {
		return nil
	}
	protocol, served := r.servedBy(c)
	if protocol == models.NoProtocol {
		return nil
	}
	cost := "clients get Unknown"
	if served == nil {
		cost = "clients would get Unknown"
	}
	// Connect v2 sends no text but that of its own errors.
	if protocol != models.ConnectV2 && !lost.Public && !lost.Bare {
		cost += " and its non-public text"
	}
	advice := "make its error from status.Of(err).Code() and status.PublicMessage(err)"
	if !c.Genkit.HasStatus {
		advice = "make its error from the Status of the *core.GenkitError and a fixed message"
	}
	advice += ", here or in an interceptor"
	if r.Kind == domain.StreamHandlers {
		advice += " that wraps streams"
	}
	return &check.Verdict{
		Message: fmt.Sprintf("the handler returns %s as it is, which %s does not read: %s; %s", check.Describe(lost), protocol, cost, advice),
		Path:    lost.Trail, Onward: served,
	}
}

// servedBy returns the protocol that gets the handler's errors untranslated, and the registration if there is one.
// An interceptor that translates errors is taken to cover every handler, unless the handler's own server is seen to have none.
func (r rawReturn) servedBy(c *check.Case) (models.Protocol, []domain.Step) {
	registrations := c.Registrations(c.Package, r.IDs...)
	i := slices.IndexFunc(registrations, func(r link.Registration) bool { return r.Unintercepted })
	// Short of a whole program, an interceptor may be out of view.
	isUntranslated := c.Extent != link.Partial && c.Extent != link.Damaged && c.Interceptors(c.Package).Translates&r.Kind == 0
	switch {
	case i >= 0 || (len(registrations) > 0 && isUntranslated):
		found := registrations[max(i, 0)]
		return models.Protocol(found.Protocol), []domain.Step{found.Step}
	case isUntranslated && c.Extent == link.Whole && !c.KnowsReceivers(c.Package):
		return r.Likely, nil
	}
	return models.NoProtocol, nil
}
