// Package wording finds the matches on an error's text that only choose the words of a new error.
//
//	if strings.Contains(err.Error(), "overloaded") {
//		return fmt.Errorf("busy: %w", err)
//	}
//	return fmt.Errorf("generate: %w", err)
package wording

import (
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
)

// A Choice is the use, at the node of a [domain.Match], after which the function
// wraps the same error and returns the same other results, whichever branch runs.
type Choice struct{ event.InPackage }

// Track makes the tracker.
func Track(c event.Context) event.Tracker { return tracker{Context: c} }

type tracker struct {
	event.Base
	event.Context
}

func (t tracker) Ended(f *event.Function) []domain.Mark {
	for _, u := range f.Uses {
		if _, matches := u.Detail.(domain.Match); !matches || f.ErrorIndex() < 0 || !slices.ContainsFunc(u.Origins, (*domain.Origin).IsError) {
			continue
		}
		for _, e := range cond.TestsIn(f.BlockAt(u.Node.Pos()).Nearby(nil)) {
			if e.Condition().Has(func(t *cond.Term) bool { return t.Node() == u.Node }) {
				if onlyRewords(f, e.From) {
					t.Emit(event.NewUse(u.Node, Choice{}, nil))
				}
				break
			}
		}
	}
	return nil
}

// onlyRewords reports whether the code after a test does no more than branch, log, fill in tables and return one error in other words.
func onlyRewords(f *event.Function, test *cond.Block) bool {
	follows := test.Nearby(nil)
	if len(follows) == cond.MaxNearby {
		return false
	}
	delete(follows, test)
	events := f.In(follows)
	var first []*cond.Term
	for _, r := range events.Returns {
		results := reworded(f, r)
		if results == nil || first != nil && !slices.EqualFunc(results, first, isSame) {
			return false
		}
		first = results
	}
	return first != nil && !slices.ContainsFunc(events.Calls, func(c *event.Call) bool {
		return !c.IsPredicate() && !c.OnlyComputes() && (!guess.IsLogger(c.PlainName()) || guess.Exits(c.PlainName()))
	}) && !slices.ContainsFunc(events.Stores, func(s *event.Store) bool {
		return s.IsAssignment && !s.IsLocal() && (s.Owner.Type == nil || !gotype.IsMap(s.Owner.Type))
	})
}

func isSame(a, b *cond.Term) bool { return a.Is(b) || a.IsZero() && b.IsZero() }

// reworded returns the results of a return, with the operand under %w in place of a fmt.Errorf. It is nil if there is no such call.
func reworded(f *event.Function, r *event.Return) (results []*cond.Term) {
	built := f.ConstructionOf(r.Term(f.ErrorIndex()))
	if built == nil || built.Style != domain.FmtErrorf {
		return nil
	}
	wrapped := domain.Filter(built.Operands, func(p event.Part) bool { return p.Wrapped })
	if len(wrapped) != 1 {
		return nil
	}
	for i := range r.Results {
		results = append(results, r.Term(i))
	}
	results[f.ErrorIndex()] = f.Term(wrapped[0].Expr)
	return results
}
