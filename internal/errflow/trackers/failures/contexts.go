package failures

import (
	"cmp"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// An Abandonment is the use that returns a plain error, its Result, because a context has ended. Its one mark names the context.
type Abandonment struct{ event.InPackage }

// ignoredEnds looks at what is returned because a context has ended. It returns a mark for each success.
func (f function) ignoredEnds() (marks []domain.Mark) {
	index := f.ErrorIndex()
	for e := range f.Tests() {
		var context *cond.Term
		if index < 0 || !e.Fact().Implies(func(f cond.Fact) bool { context = f.Ended(); return context != nil }) {
			continue
		}
		m := domain.Mark{Kind: IgnoresEnd, Name: cmp.Or(f.NameOf(context), "ctx"), Step: f.Step(e.Node(), "the context ends here")}
		straight := e.To.Reachable(func(next *cond.Edge) bool { return next.From.Test == nil })
		// An error that is assigned and then returned is one mistake.
		returned := map[*cond.Term]bool{}
		for _, x := range slices.Backward(f.exitsIn(f.In(e.To.Nearby(nil)))) {
			switch r := x.ret; {
			case e.Guards(x.at.Block) && x.err.Nil == domain.NotNil && len(x.err.Origins) == 1 && (r != nil || !returned[x.term] && f.isReturnedLater(x)):
				returned[x.term] = true
				f.Emit(&event.Use{Node: x.node, Use: domain.Use{Detail: Abandonment{}, Result: x.err.Origins, Marks: []domain.Mark{m}}})
			// Only the caller's context counts. A flow may return what it has when a timeout of its own is up.
			case r != nil && straight[r.At.Block] && x.term.IsZero() && f.ParamOf(context) != 0 && !f.tellsOfEnd(r, e, context):
				m.Step = f.Step(r.Stmt, "")
				if jump := f.JumpBetween(e.Node().Pos(), r.Stmt.Pos()); jump != nil && e.LeavesLoop() {
					m.Step = f.Step(jump, "")
				}
				marks = append(marks, m)
			}
		}
	}
	return marks
}

// tellsOfEnd reports whether the code on an edge sets something, or the result says, that it was cut short.
func (f function) tellsOfEnd(r *event.Return, e *cond.Edge, context *cond.Term) bool {
	for i := range r.Results {
		result := r.Term(i)
		asksContext := func(t *cond.Term) bool { return t.Model.Role == models.ContextError && t.DependsOn(context) }
		if result.Has(asksContext) || result.Op == cond.Literal && isLabelled(result) {
			return true
		}
	}
	return slices.ContainsFunc(f.Stores, func(s *event.Store) bool {
		return e.Guards(s.At.Block) && s.IsAssignment && (s.Old != nil || !s.IsLocal())
	})
}
