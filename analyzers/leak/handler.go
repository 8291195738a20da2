package leak

import (
	"fmt"
	"slices"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/genkit"
)

// oldHandlers looks at genkit.Handler(flow), where Genkit has no package status.
func oldHandlers(pass *check.Pass, use *event.Use, serve domain.Serve) {
	if pass.Flow.Genkit.HasStatus || serve.ReturnsErrors {
		return
	}
	h := oldHandler{At: pass.PortableStep(use.Node, "").Place}
	for _, d := range errflow.Uses[domain.Define](pass.Flow) {
		if d.Detail.(domain.Define).Action == domain.ContextProvider && source.Within(d.Node.Pos(), use.Node) {
			h.OfProviders = append(h.OfProviders, domain.PortableOrigins(d.Origins)...)
		}
	}
	pass.Defer(use.Node, h, nil)
}

// An oldHandler sends the text of every error. OfProviders are those of its context providers.
type oldHandler struct {
	At          domain.Place
	OfProviders []*domain.Origin
}

func (oldHandler) IsSettled() bool { return false }

func (h oldHandler) Judge(c *check.Case) *check.Verdict {
	origins := slices.Clip(h.OfProviders)
	for _, d := range c.ServedBy(h.At) {
		origins = append(origins, d.Origins...)
	}
	text := read(c, origins, c.ResolveWithCallers)
	// A core.NewError with words of its own is how this Genkit tells a client something.
	private := domain.Strongest(domain.Filter(slices.Concat(text.own, text.quoted), func(o *domain.Origin) bool {
		isProviders := o.AtRunTime && !o.Has(domain.OfFlow) // a flow that another runs is among those served
		return (isProviders || o.IsRemote() || o.Has(domain.Crash)) && !o.Public && !o.Muted && len(o.Is) == 0
	}))
	if private == nil || c.Genkit.HasStatus {
		return nil
	}
	what := "that from " + private.Source
	if private.Has(domain.Crash) {
		what = "one that holds " + private.Source
	}
	return &check.Verdict{Path: private.Trail, Message: fmt.Sprintf(
		"before Genkit %s this handler sends the text of every error, such as %s: %s; upgrade Genkit with statuslint upgrade", genkit.StatusVersion, what, clientsRead)}
}
