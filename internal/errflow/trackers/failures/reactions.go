package failures

import (
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// This file tells whether anything but logging is done about a failure.

// fateOfError reports whether the error goes to a log, and whether it goes anywhere else.
func (a aftermath) fateOfError(start *cond.Block) (isLogged, isKept bool) {
	events := a.In(start.Since(a.BlockAt(a.of.Pos())))
	events.Append(a.events)
	for s := range events.Sinks() {
		isItem := a.err.Op == cond.Field && s.Term.Is(a.err.Args[0])
		switch c := s.Call; {
		case c != nil && c.IsPredicate() || !isItem && !a.holdsError(s.Term):
		case c != nil && (c.Logs() && c.Model.Role != models.Write || onlyLogs(c)): // any other helper may test it
			isLogged = true
		default:
			return isLogged, true
		}
	}
	v := a.VariableOf(a.err)
	return isLogged, v != nil && a.IsCaptured(v) // a function literal, such as a deferred one, may deal with it
}

// holdsError reports whether a term is made from the error. What the call has filled in is not.
func (a aftermath) holdsError(t *cond.Term) bool {
	return slices.ContainsFunc(slices.Collect(t.Parts(func(t *cond.Term) bool { return t.Op != cond.Filled })), a.err.Is)
}

// reacts reports whether anything is done about the failure, other than to log it, wait, clean up or empty a variable.
func (a aftermath) reacts() bool {
	acts := func(c *event.Call) bool {
		isHousekeeping := c.IsStandard() && len(c.Args) == 0 || c.Model.Role == models.Wait
		isValue := len(c.Results) > 0 && c.ErrorIndex() < 0 && !c.Takes(models.Context) && !takesExchange(c)
		return a.isOwn(c.At.Block) && !onlyLogs(c) && !isHousekeeping && !isValue
	}
	sets := func(s *event.Store) bool {
		isDeclaration := s.IsLocal() && s.Old == nil
		return a.isOwn(s.At.Block) && (s.IsAssignment && !isDeclaration && !a.isEmpty(s.Term()) || !s.IsAssignment && s.Owner.Value != nil)
	}
	return slices.ContainsFunc(a.events.Calls, acts) || slices.ContainsFunc(a.events.Stores, sets)
}

// logsAlone marks a function that does nothing but write to a log.
var logsAlone = domain.MarkKind{Name: "only logs"}

func onlyLogs(c *event.Call) bool { return c.Logs() && !takesExchange(c) || c.HasMark(logsAlone) }

func (f function) loggingMarks() []domain.Mark {
	acts := func(c *event.Call) bool {
		return !onlyLogs(c) && (!c.IsStandard() || takesExchange(c) || c.ErrorIndex() >= 0)
	}
	keeps := func(s *event.Store) bool {
		return s.IsAssignment && !s.IsLocal() || s.Owner.Type != nil && gotype.IsChannel(s.Owner.Type)
	}
	if !slices.ContainsFunc(f.Calls, onlyLogs) || slices.ContainsFunc(f.Calls, acts) || slices.ContainsFunc(f.Stores, keeps) {
		return nil
	}
	return []domain.Mark{{Kind: logsAlone}}
}

func takesExchange(c *event.Call) bool {
	return slices.ContainsFunc(c.Operands(), func(x source.Operand) bool { return x.Type != nil && models.AnswersClients(x.Type) })
}
