package failures

import (
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// This file finds the calls that ask a model or a server.

func isRemote(c *event.Call) bool {
	if c.Summary != nil || c.Func == nil || c.ErrorIndex() < 0 {
		return decodes(c)
	}
	isQuery := len(c.Results) == 2 && (models.IsRows(c.Signature.Results().At(0).Type()) || models.IsDatabase(c.Func.Pkg()))
	return isQuery || c.Model.Role == models.ScanRow || c.Model.Has(models.PrintsURL) || models.UsesSocket(c.Func) || decodes(c)
}

// decodes reports whether a call, which may be nil, fills a variable with what has been fetched.
func decodes(c *event.Call) bool {
	isAnswer := func(o *domain.Origin) bool { return o.Symbol == domain.Fetched || o.Symbol == domain.ModelAnswer }
	return c != nil && c.ErrorIndex() == 0 && c.Func != nil && models.Decodes(c.Func) && len(c.Args) > 0 && len(c.Args[len(c.Args)-1].Pointees) > 0 &&
		slices.ContainsFunc(c.Operands(), func(x source.Operand) bool { return slices.ContainsFunc(x.Texts, isAnswer) })
}

// noteFetched marks the result of a call that asks a model or a server, unless it may be an empty one itself.
func (t tracker) noteFetched(c *event.Call) {
	asks := func(o *domain.Origin) bool { return o.AtRunTime || o.Incidental || o.Has(domain.Remote) }
	mayBeEmpty := func(o *domain.Origin) bool { return o.Symbol.IsEmptyResult() || wiring.IsResultSymbol(o.Symbol) }
	if i := c.ErrorIndex(); i > 0 && slices.ContainsFunc(c.Results[i].Origins, asks) && !slices.ContainsFunc(c.Results[0].Contents().Texts, mayBeEmpty) {
		c.Results[0] = wiring.WithTexts(c.Results[0], fetchedTexts...)
	}
}

var fetchedTexts = []*domain.Origin{domain.TextOf(domain.Fetched)}

// mayBeOutage is false for an error that is about the data at hand.
func mayBeOutage(o *domain.Origin) bool { return mayMatter(o) || o.Incidental || o.Has(domain.Remote) }
