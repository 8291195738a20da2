package failures

import (
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// An UnreadEvent is the use that decodes the events of a streaming genkit.Handler, and has no place for the one that tells of a failure.
//
//	var event struct{ Message, Result string }
//	json.Unmarshal(data, &event)
type UnreadEvent struct{ event.InPackage }

func (f function) noteUnreadEvents() {
	for _, c := range f.Calls {
		loop := c.At.Block.Loop
		if loop == nil || !c.Model.Has(models.Parses) || !slices.ContainsFunc(c.Args, func(x source.Operand) bool { return models.LacksErrorEvent(x.Type) }) {
			continue
		}
		succeeds := slices.ContainsFunc(f.In(loop.Head.Nearby(nil)).Returns, func(r *event.Return) bool {
			endsStream := !c.At.Block.Dominates(r.At.Block)
			return endsStream && (f.ErrorIndex() < 0 || r.Results[f.ErrorIndex()].Nil != domain.NotNil) && !isVerified(r, loop.Head)
		})
		if succeeds && f.Term(c.Node).Has(isEventPrefix) && !f.searchesForErrors() {
			f.Emit(event.NewUse(c.Node, UnreadEvent{}, nil))
		}
	}
}

func isEventPrefix(t *cond.Term) bool { return t.Op == cond.Const && models.IsEventPrefix(t.Value) }

// searchesForErrors reports whether the function looks for the error in the text of an event, or decodes that a second time.
func (f function) searchesForErrors() bool {
	return slices.ContainsFunc(f.Calls, func(c *event.Call) bool {
		return slices.ContainsFunc(c.Args, func(x source.Operand) bool {
			return c.Model.Role == models.Search && slices.ContainsFunc(x.Phrases, models.NamesErrorEvent) || c.Model.Has(models.Parses) && models.HasErrorEvent(x.Type)
		})
	})
}
