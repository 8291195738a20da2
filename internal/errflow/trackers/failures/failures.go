// Package failures follows an error from the call that gives it to the returns of its
// function, and notes what is done about it on the way.
//
//	text, err := generate() // an attempt
//	if err != nil {         // it has failed
//		log.Print(err)      // it is logged
//		return "", nil      // an Exit
//	}
package failures

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strconv"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// Track makes the tracker.
func Track(c event.Context) event.Tracker { return tracker{Context: c} }

type tracker struct {
	event.Base
	event.Context
}

// A function is one that has been interpreted.
type function struct {
	*event.Function
	tracker
	// attempts are those whose errors may have a status.
	attempts []*event.Attempt
}

func (t tracker) Ended(ended *event.Function) []domain.Mark {
	f := function{ended, t, domain.Filter(ended.Attempts, func(a *event.Attempt) bool { return slices.ContainsFunc(a.Origins, mayMatter) })}
	if f.ErrorIndex() >= 0 {
		f.noteStreams()
	}
	// An error that is assigned and then returned is one mistake.
	assigned := map[*cond.Term]bool{}
	for _, e := range f.exitsIn(&f.Events) {
		if !assigned[e.term] && f.noteExit(e) && e.ret == nil {
			assigned[e.term] = true
		}
		f.noteRelabel(e)
	}
	f.noteHandlers()
	if !models.IsFrameworkCore(f.Types) {
		f.noteSwallowed()
		f.noteUnreadEvents()
	}
	return slices.Concat(f.overwrites(), f.cutShort(), f.lateCodes(), f.loggingMarks(), f.checkingMarks())
}

func mayMatter(o *domain.Origin) bool {
	return o.Kind() == domain.Classified || o.Symbol != "" || o.Provider != ""
}

// standsIn tags a plain error that is made in answer to a failure, so that its receivers are traced.
var standsIn = domain.TagKind{Name: "stands in for a failure", Notable: true}

func (t tracker) Built(e event.NewError) *domain.Value {
	if len(e.Dropped) > 0 {
		return e.Value
	}
	return t.traced(e.Value)
}

func (t tracker) Returning(_ ast.Node, x source.Operand) *domain.Value {
	if len(x.Aliases) > 0 && len(x.Origins) > 0 && !x.Origins[0].IsVariable && t.Here().Term(x.Expr).Op != cond.Call {
		return x.Value
	}
	return t.traced(x.Value)
}

// traced tags a plain error if it may stand in for a failure or for the end of a context.
func (t tracker) traced(v *domain.Value) *domain.Value {
	if len(v.Origins) != 1 || !v.Origins[0].IsRoutine() {
		return v
	}
	failed, _ := t.Here().Failure()
	failed = cmp.Or(state.FirstFailed(t.Here().Tested()), failed)
	if (failed == nil || !slices.ContainsFunc(failed.Origins, mayMatter)) && t.Here().Block.EndedContext() == nil {
		return v
	}
	return v.Tagged(standsIn)
}

// A History is what has become of an error on the paths to a point. Each flag holds on some path.
type History struct {
	// Logged is whether the error has gone to a log, and Kept whether it has gone anywhere else.
	Logged, Kept bool
	// These tell what was done once it was sure to have failed: something was logged, something else
	// was called or assigned, or a call was made whose error was looked at.
	Noted, Reacted, TriedAnother bool
}

// history tells what becomes of an attempt in some blocks. last is the error that takes its place, or nil.
func (f function) history(a *event.Attempt, blocks map[*cond.Block]bool, last *cond.Term) (h History) {
	err, events := a.Term(), f.In(blocks)
	for s := range events.Sinks() {
		switch c := s.Call; {
		case c != nil && c.IsPredicate() || !s.Term.DependsOn(err):
		case c != nil && isLog(c) && (c.LogsOperand(s.Index) || onlyLogs(c)):
			h.Logged = true
		default:
			h.Kept = true
		}
	}
	for _, s := range events.Stores {
		if v := s.Variable; v != nil && v.Kind() != types.ResultVar && f.IsCaptured(v) && s.Term() == err {
			h.Kept = true // a function literal, such as a deferred one, may deal with it
		}
		h.Reacted = h.Reacted || a.HasFailedAt(s.At) && s.IsAssignment && (!s.IsLocal() || s.Old != nil && !gotype.IsError(s.Into))
	}
	for _, c := range events.Calls {
		if a.HasFailedAt(c.At) && c.Node != a.Node && !c.IsPredicate() {
			h.Noted, h.Reacted = true, h.Reacted || !isLog(c) && (c.ErrorIndex() >= 0 || len(c.Results) == 0)
		}
	}
	for _, other := range events.Attempts {
		if other != a && a.HasFailedAt(other.At) && other.Term() != last && f.isLookedAt(other) {
			h.TriedAnother = true
		}
	}
	return h
}

func isLog(c *event.Call) bool {
	return c.Logs() && c.Model.Role != models.Write || c.Summary != nil && c.Summary.Logged != 0 && len(c.Results) == 0
}

// isLookedAt reports whether an attempt's error is put in a variable, or tested on the spot.
func (f function) isLookedAt(a *event.Attempt) bool {
	return f.VariableOf(a.Term()) != nil || slices.ContainsFunc(a.At.Block.Succs, func(e *cond.Edge) bool { return f.tests(e, a) })
}

// tests reports whether an edge comes out of a test of an attempt's error.
func (f function) tests(e *cond.Edge, a *event.Attempt) bool {
	return a.At.Concerns(f.TestOf(e).Probe.Subjects(), a.Node, a.Index)
}

// goesNowhere reports whether the error of a call is discarded, or is only logged:
//
//	_ = call()
//	if err := call(); err != nil { log.Print(err) }
func (f function) goesNowhere(c *event.Call) bool {
	i := slices.IndexFunc(f.Attempts, func(a *event.Attempt) bool { return a.Node == c.Node })
	if i < 0 {
		return false
	}
	h := f.history(f.Attempts[i], c.At.Block.Reachable(nil), nil)
	return !h.Kept && !h.Reacted && !slices.ContainsFunc(f.Returns, func(r *event.Return) bool {
		return len(r.Results) > 0 && f.Attempts[i].OutcomeAt(r.At).HasFailed()
	})
}

// isLabelled reports whether a result is a fixed one, or has a fixed field that may
// say that it is not whole, as in Answer{Text: text, Partial: true}.
func isLabelled(result *cond.Term) bool {
	if result = result.Plain(); result.Op == cond.Literal {
		return slices.ContainsFunc(result.Args, func(m *cond.Term) bool {
			return m.Op == cond.Member && m.Args[0].Op != cond.Literal && isLabelled(m.Args[0])
		})
	}
	return result.Op == cond.Const && !result.IsZero() && result.Value != strconv.Quote(models.NormalFinish)
}

// nameOf spells the error of an attempt.
func (f function) nameOf(a *event.Attempt) string {
	if v := f.VariableOf(a.Term()); v != nil {
		return v.Name()
	}
	return "the error"
}
