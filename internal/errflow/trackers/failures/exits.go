package failures

import (
	"go/ast"
	"go/types"
	"slices"
	"sort"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// An Exit is the use that returns from a function, or gives the error's variable a new
// error, because an attempt has failed. Its origins are the attempt's.
type Exit struct {
	event.InPackage
	History
	// Of is the attempt.
	Of ast.Node
	// Failed spells the attempt's error, and Given what takes its place.
	Failed, Given string
	// These say what that is: nil, a variable that is nil, the result of a clean-up such as tx.Rollback(), or one new error.
	IsNil, IsNilVariable, IsCleanUp bool
	Replacement                     *domain.Origin
	// Repeats is whether the attempt is in a loop that comes round to it only after a failure.
	Repeats bool
	// MaySucceed is whether a success of the attempt can lead to the exit too.
	MaySucceed bool
	// IsConditional is whether the exit also depends on something else than the failure.
	IsConditional bool
	// HasNoResult is whether the other results are empty, or are what the failed call left.
	HasNoResult bool
	// HasAlternative is whether the function can still succeed once the attempt has failed in any way.
	HasAlternative bool
	// TellsAbsence is whether the exit may answer whether something exists: by a flag, by being the only
	// success, or by also being the answer to another check, as in a login.
	TellsAbsence bool
}

// An exit is a return, or an assignment to an error's variable.
type exit struct {
	at   state.Point
	node ast.Node
	err  source.Operand
	term *cond.Term
	// ret is nil for an assignment, and old is then what the variable held.
	ret *event.Return
	old *domain.Value
}

// exitsIn lists the assignments, and then the returns.
func (f function) exitsIn(events *event.Events) (all []exit) {
	for _, s := range events.Stores {
		if s.Old != nil && s.IsLocal() && s.Nil == domain.NotNil && gotype.IsError(s.Into) {
			all = append(all, exit{at: s.At, node: s.Node, err: s.Operand, term: s.Term(), old: s.Old})
		}
	}
	for _, r := range events.Returns {
		if i := f.ErrorIndex(); i >= 0 {
			all = append(all, exit{at: r.At, node: r.Stmt, err: r.Results[i], term: r.Term(i), ret: r})
		}
	}
	return all
}

// maxAttempts bounds the attempts that an exit may be an answer to. They are the nearest before it.
const maxAttempts = 32

func (f function) noteExit(e exit) (isUse bool) {
	before := sort.Search(len(f.attempts), func(i int) bool { return f.attempts[i].At.Block.Index > e.at.Block.Index })
	for _, a := range slices.Backward(f.attempts[max(0, before-maxAttempts):before]) {
		outcome := a.OutcomeAt(e.at)
		if outcome == nil || len(outcome.Origins) == 0 {
			continue
		}
		if detail, ok := f.shadowOf(e, a); ok {
			f.Emit(event.NewUse(e.node, detail, outcome.Origins))
			return true
		}
		if a.HasFailedAt(e.at) {
			if detail, ok := f.describe(e, a); ok {
				f.Emit(event.NewUse(e.node, detail, outcome.Origins))
				return true
			}
		}
	}
	return false
}

// describe reports false unless the exit is an answer to the attempt, and does not pass its error on.
func (f function) describe(e exit, a *event.Attempt) (d Exit, ok bool) {
	if e.term.DependsOn(a.Term()) || e.ret == nil && !e.at.Concerns(e.old.Aliases, a.Node, a.Index) || e.at.Block.IsCancelled() {
		return d, false
	}
	d.Of, d.Repeats = a.Node, repeats(a)
	if d.IsConditional, ok = f.follows(e, a); !ok || d.Repeats && f.returnsLastError(a) {
		return d, false
	}
	d.History, d.Failed, d.Given = f.history(a, e.at.Block.Since(a.At.Block), e.term), f.nameOf(a), types.ExprString(f.Source(e.err.Expr))
	switch c := f.CallOf(e.term); {
	case givesNil(e.at, e.err, e.term):
		_, isStream := a.Node.(*ast.RangeStmt)
		d.IsNil, d.IsNilVariable = !isStream, !isStream && !e.err.IsNil() && e.err.Expr != nil
	case e.err.Nil != domain.NotNil:
		d.IsCleanUp = c != nil && isCleanUp(c) && !f.finishesOtherWork(c, a)
	case len(e.err.Origins) == 1 && !f.answersClients():
		d.Replacement = e.err.Origins[0]
		// Under a test of the error, a new status is a relabelling.
		if failed, _ := e.at.Failure(); failed != nil && d.Replacement.Kind() == domain.Classified {
			d.Replacement = nil
		}
	}
	f.compareWithOthers(&d, e, a)
	return d, true
}

// answersClients reports whether the function is itself a handler, whose errors are its answers.
func (f function) answersClients() bool {
	return slices.ContainsFunc(gotype.Parameters(f.Signature), func(param *types.Var) bool { return models.AnswersClients(param.Type()) })
}

func repeats(a *event.Attempt) bool {
	_, isStream := a.Node.(*ast.RangeStmt)
	return !isStream && a.OutcomeAt(a.At).HasFailed()
}

// givesNil reports whether the error x, whose term is given, is sure to be nil.
func givesNil(p state.Point, x source.Operand, t *cond.Term) bool {
	return len(x.Origins) == 0 && t.Op != cond.Shared && t.Op != cond.Field && t.Op != cond.Captured && p.Block.IsZero(t)
}

// isCleanUp recognises a call such as tx.Rollback(), which is no other way to get the result.
func isCleanUp(c *event.Call) bool {
	return c.IsStandard() && len(c.Args) == 0 && c.PlainName() != models.StreamErrorMethod && c.ErrorIndex() >= 0 &&
		!domain.MayHaveStatus(c.Results[c.ErrorIndex()].Origins)
}

// finishesOtherWork reports whether the receiver of a call has been put to use since an attempt failed:
//
//	tx.Exec(insert) // after a miss
//	return tx.Commit()
func (f function) finishesOtherWork(last *event.Call, a *event.Attempt) bool {
	return last.Receiver != nil && slices.ContainsFunc(f.In(last.At.Block.Since(a.At.Block)).Calls, func(c *event.Call) bool {
		return c != last && a.HasFailedAt(c.At) && slices.ContainsFunc(c.Operands(), func(x source.Operand) bool { return f.Term(x.Expr).DependsOn(f.Term(last.Receiver.Expr)) })
	})
}

// follows reports whether it is the failure of an attempt that leads to an exit, and if so whether that depends on more.
// It is not if a test of something else has chosen between this and another way to deal with the failure.
func (f function) follows(e exit, a *event.Attempt) (isConditional, ok bool) {
	loop := a.At.Block.Loop
	ok = a.At.Block.Dominates(e.at.Block) || repeats(a) && loop != nil && loop.Head.Dominates(e.at.Block)
	isOther := func(atom cond.Fact) bool {
		endsLoop := loop != nil && (atom.Counts(loop) || atom.Op == cond.Less && atom.Reads(loop.Steps) || atom.ReadsClock() || atom.Op == cond.More && atom.Block() == loop.Head)
		return !atom.IsRemainder() && !endsLoop && !atom.Reads(func(t *cond.Term) bool { return t.Kind == cond.Error && t.DependsOn(a.Term()) })
	}
	for g := range e.at.Block.Guards() {
		if g.Guards(a.At.Block) {
			break
		}
		ok = ok || f.tests(g, a)
		if !g.Fact().HasAtom(isOther) || g.IsFork() && !a.OutcomeAt(f.On(g)).HasFailed() {
			continue
		}
		isConditional = true
		for _, other := range g.Others() {
			if a.OutcomeAt(f.On(other)).HasFailed() && (other.StaysApart() || repeats(a)) {
				return true, false
			}
		}
	}
	return isConditional, ok
}

// returnsLastError reports whether the loop of an attempt returns the last error itself, so that the code below it is there for the compiler:
//
//	if attempt == limit {
//		return err
func (f function) returnsLastError(a *event.Attempt) bool {
	loop := a.At.Block.Loop
	return loop != nil && slices.ContainsFunc(f.In(a.At.Block.Nearby(nil)).Returns, func(r *event.Return) bool {
		for g := range r.At.Block.Guards() {
			if !g.Guards(a.At.Block) && a.At.Block.Dominates(g.From) && g.Fact().HasAtom(func(atom cond.Fact) bool { return atom.Counts(loop) }) {
				return f.ErrorIndex() >= 0 && r.Term(f.ErrorIndex()).DependsOn(a.Term())
			}
		}
		return false
	})
}

// compareWithOthers tells what an exit means from its other results, and from the other returns that can follow the attempt.
func (f function) compareWithOthers(d *Exit, e exit, a *event.Attempt) {
	index, successes, failures := f.ErrorIndex(), 0, 0
	for _, r := range f.In(a.At.Block.Nearby(nil)).Returns {
		switch outcome := a.OutcomeAt(r.At); {
		case index < 0 || outcome == nil || r == e.ret:
		case a.HasFailedAt(r.At):
			isAnyFailure := slices.ContainsFunc(outcome.Origins, func(o *domain.Origin) bool { return !o.Matched })
			d.HasAlternative = d.HasAlternative || isAnyFailure && r.Results[index].Nil != domain.NotNil
		case r.Results[index].Nil != domain.NotNil:
			successes++
		default:
			failures++
			d.TellsAbsence = d.TellsAbsence || e.term.Op == cond.Global && e.term.Is(r.Term(index))
		}
	}
	d.MaySucceed = !a.OutcomeAt(e.at).HasFailed()
	d.TellsAbsence = d.TellsAbsence || d.MaySucceed
	if e.ret == nil {
		return
	}
	d.TellsAbsence = d.TellsAbsence || d.IsNil && (f.hasOwnFlag(e.ret) || failures > 0 && successes == 0)
	d.HasNoResult = true
	for i := range e.ret.Results {
		isResult := func(t *cond.Term) bool { return (!t.IsZero() || f.mayBeFilled(t)) && t.Callee().Node() != a.Node }
		d.HasNoResult = d.HasNoResult && (i == index || !slices.ContainsFunc(e.ret.Term(i).Choices(), isResult))
	}
}

// mayBeFilled reports whether a call gets a struct or a map that starts empty.
func (f function) mayBeFilled(t *cond.Term) bool {
	return (t.Op == cond.Literal || t.Value == "{}") && slices.ContainsFunc(f.Calls, func(c *event.Call) bool {
		return slices.ContainsFunc(c.Operands(), func(x source.Operand) bool { return f.Term(x.Expr) == t })
	})
}

// hasOwnFlag reports whether a return has a constant flag among its results that a success has otherwise.
func (f function) hasOwnFlag(r *event.Return) bool {
	for i, x := range r.Results {
		if (x.Const == domain.True || x.Const == domain.False) && slices.ContainsFunc(f.Returns, func(other *event.Return) bool {
			return other.Results[i].Const != "" && other.Results[i].Const != x.Const
		}) {
			return true
		}
	}
	return false
}

// A Shadow is the use that returns a variable which is nil, because an inner one of the same name has taken the error.
type Shadow struct {
	event.InPackage
	Name string
	// Of is the attempt.
	Of ast.Node
	// Repeats is as in [Exit].
	Repeats bool
}

// shadowOf reports whether a return gives a variable that is nil, while an inner one of the same name has taken the attempt's error.
func (f function) shadowOf(e exit, a *event.Attempt) (Shadow, bool) {
	inner := f.VariableOf(a.Term())
	if _, isStream := a.Node.(*ast.RangeStmt); isStream || e.ret == nil || inner == nil || inner.Parent() == nil || inner.Parent().Contains(e.node.Pos()) {
		return Shadow{}, false
	}
	_, shadowed := inner.Parent().Parent().LookupParent(inner.Name(), inner.Pos())
	outer, ok := shadowed.(*types.Var)
	if !ok || !source.Within(outer.Pos(), f.Syntax) || e.term != f.Variable(outer, e.node.Pos()) || !givesNil(e.at, e.err, e.term) {
		return Shadow{}, false
	}
	h := f.history(a, e.at.Block.Since(a.At.Block), nil)
	return Shadow{Name: outer.Name(), Of: a.Node, Repeats: repeats(a)}, repeats(a) || e.term.Op == cond.Const && e.err.Expr != nil && !h.Logged && !h.Kept
}

// isReturnedLater reports whether what an exit assigns is one of the errors that a return can give, and nothing can take its place.
func (f function) isReturnedLater(e exit) bool {
	later, variable := f.In(e.at.Block.Nearby(nil)), f.LocalVariable(e.node.(ast.Expr))
	isGiven := func(r *event.Return) bool { return slices.Contains(r.Term(f.ErrorIndex()).Choices(), e.term) }
	replaces := func(s *event.Store) bool { return s.Variable == variable && f.Precedes(e.node, s.Node) }
	return f.ErrorIndex() >= 0 && slices.ContainsFunc(later.Returns, isGiven) && !slices.ContainsFunc(later.Stores, replaces)
}

// noteRelabel records a fresh status error that is returned in place of the error that failed, or because a context has ended.
func (f function) noteRelabel(e exit) {
	if e.err.Nil != domain.NotNil || len(e.err.Origins) == 0 || e.ret == nil && !f.isReturnedLater(e) {
		return
	}
	made := source.LocalNode(e.err.Origins[0])
	if made == nil || slices.ContainsFunc(e.err.Origins, func(o *domain.Origin) bool {
		return o.Made != domain.Classified || o.AtRunTime || source.LocalNode(o) != made
	}) {
		return
	}
	if c := f.CallOf(e.term); c != nil && f.BlockAt(made.Pos()) == nil && f.Source(e.err.Expr) == c.Node {
		made = c.Node // a helper makes it, and nothing is added
	}
	// An error that is built from another has a use of its own.
	isCause := func(t *cond.Term) bool {
		return t.Kind == cond.Error && t.Op != cond.Global && t.Role != models.Sentinel && t.Role != models.StatusError
	}
	for _, operand := range e.term.Callee().Args {
		if (cond.Fact{Term: operand}).Reads(isCause) {
			return
		}
	}
	switch failed, since := e.at.Failure(); {
	case failed != nil && f.BlockAt(made.Pos()) != nil && since.Dominates(f.BlockAt(made.Pos())):
		f.Emit(&event.Use{Node: made, Use: domain.Use{Detail: domain.Relabel{Replaces: true}, Origins: failed.Origins, Result: e.err.Origins}})
	case failed == nil && e.at.Block.EndedContext() != nil:
		if built := f.ConstructionOf(e.term); built != nil && built.Relabel != nil {
			relabel := *built.Relabel
			relabel.Origins = []*domain.Origin{domain.NewOrigin(domain.Context, domain.AnyContext, "the context", f.Step(made, "the context can fail with a cancellation or a deadline"))}
			f.Emit(&relabel)
		}
	}
}
