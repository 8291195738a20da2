package retries

import (
	"cmp"
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// Between two attempts code may wait, mend the cause, or look up how things stand.

var (
	// waits marks a function that lets time pass.
	waits = domain.MarkKind{Name: "waits"}
	// mends marks a function that acts on the permanent failures in the mark's classes.
	mends = optionKind("mends")
	// consults marks a function that asks more than one thing, so that one answer may inform the other request.
	consults = domain.MarkKind{Name: "consults"}
)

// transient holds the failures that pass with time.
var transient = domain.AnyContext | domain.HTTPClasses(408, 429, 500, 502, 503, 504) |
	domain.StatusClasses(codes.Unknown, codes.DeadlineExceeded, codes.ResourceExhausted, codes.Aborted, codes.Internal, codes.Unavailable)

// correctable holds the failures that a request may not meet again once it is told of the last one.
var correctable = domain.HTTPClasses(400, 409, 422) | domain.StatusClasses(codes.InvalidArgument, codes.FailedPrecondition, codes.OutOfRange, codes.AlreadyExists)

// Conflict is the failure after which the state must be read first.
var Conflict = domain.HTTPClasses(409)

func isWait(c *event.Call) bool {
	switch {
	case c.Model.Role == models.RunStep:
		return slices.ContainsFunc(c.Args, func(x source.Operand) bool { return x.HasMark(waits) })
	case c.Summary != nil:
		return c.HasMark(waits)
	case !c.IsOpaque():
		return c.Model.Role == models.Wait
	}
	// A function value that takes a duration stands in for time.Sleep.
	return guess.Waits(c.PlainName()) || (c.Func == nil && c.Takes(models.Duration))
}

// waitingPoints lists where the function lets time pass.
func (f *function) waitingPoints() (points []state.Point) {
	for _, c := range f.Calls {
		if isWait(c) {
			points = append(points, c.At)
		}
	}
	for _, r := range f.Receives {
		if isTimer(r.From.Type) || f.awaitsContext(r) || gotype.Signature(r.From.Type) != nil && f.pacesItself(r.From) {
			points = append(points, r.At)
		}
	}
	return points
}

// awaitsContext recognises <-ctx.Done(). Beside other clauses of a select, that is only a way out.
func (f *function) awaitsContext(r *event.Receive) bool {
	entries := r.At.Block.Preds
	return len(entries) == 1 && len(entries[0].Others()) == 0 && entries[0].Condition().Node() == r.Node && entries[0].Fact().Ended() != nil
}

// pacesItself reports whether an iterator may wait between the values that it yields.
func (f *function) pacesItself(iterator source.Operand) bool {
	if c := f.CallOf(f.Term(iterator.Expr)); c != nil {
		return iterator.HasMark(waits) || c.Summary == nil && !c.IsStandard()
	}
	return iterator.HasMark(waits) || f.SummaryOf(iterator.Callee) == nil
}

// isAside reports whether a call only logs, waits or wraps an error.
func isAside(c *event.Call) bool {
	return c.Logs() || (c.Summary != nil && c.Summary.Logged != 0) || isWait(c) || c.Model.Role == models.Wrap
}

// makesError reports whether all that a call gives is an error that is not nil.
func makesError(c *event.Call) bool {
	return len(c.Results) == 1 && c.ErrorIndex() == 0 && c.Results[0].Nil == domain.NotNil
}

func arePermanent(failures domain.Classes) bool { return failures&(transient|domain.HTTPSuccess) == 0 }

func mayMend(c *event.Call) bool {
	isOption := c.Func != nil && models.IsFrameworkCore(c.Func.Pkg()) && !c.Takes(models.Context) && len(c.Results) == 1 && c.ErrorIndex() < 0
	return !isAside(c) && !c.IsStandard() && !c.IsPredicate() && !isOption
}

// reactions returns the failures of an attempt that the loop mends, by a call that only permanent
// ones lead to, such as one that renews a token, and those after which it looks something up.
func (l *loop) reactions(a attempt) (mended, consulted domain.Classes) {
	for _, c := range l.f.Calls {
		if c == a.Call || !l.Contains(c.At.Block) {
			continue
		}
		failures := a.failuresAt(c.At)
		if isLookup(c) {
			consulted |= failures
		}
		switch {
		case !mayMend(c) || !arePermanent(failures):
		case l.f.Precedes(c.Node, a.Node) || source.Within(c.Node.Pos(), a.Node):
			mended |= failures &^ Conflict // what prepares each attempt mends a conflict only if it is a look-up
		default:
			mended |= failures
		}
	}
	return mended, consulted
}

// noteRemedies does the same for a function that may be one attempt of a helper's or a library's, which it can also end through a context.
func (f *function) noteRemedies() {
	var mended domain.Classes
	for _, c := range f.Calls {
		if !mayMend(c) || makesError(c) {
			continue
		}
		cancels := models.HasRole(f.Info.TypeOf(c.Syntax().Fun), models.CancelFunc)
		for _, v := range c.At.Tested() {
			if failures := v.Classes(); failures&^domain.PlainClass != 0 && (cancels || arePermanent(failures)) {
				mended |= failures
			}
		}
	}
	if mended != 0 {
		f.add(domain.Mark{Kind: mends, Classes: mended})
	}
}

// isLookup reports whether a call may find out how things stand.
func isLookup(c *event.Call) bool {
	switch {
	case len(c.Results) == 0 || isAside(c) || makesError(c) || c.Parses():
		return false
	case c.Gives(models.Request) || c.Gives(models.Context):
		return false
	case c.Model.Role == models.RunAction:
		return c.Model.Has(models.Polls)
	case c.IsStandard():
		return c.Gives(models.Response) || c.Takes(models.Context)
	}
	return c.Takes(models.Context) || (c.ErrorIndex() >= 0 && !slices.ContainsFunc(c.Args, source.Operand.IsError))
}

func (t *tracker) noteLookup(c *event.Call) {
	if c.HasMark(consults) {
		t.mark(consults)
	}
	if !isLookup(c) {
		return
	}
	f := t.here()
	if f.lookups == nil {
		f.lookups = map[*cond.Loop]ast.Node{}
	}
	for _, scope := range []*cond.Loop{nil, c.At.Block.Loop} {
		f.lookups[scope] = cmp.Or[ast.Node](f.lookups[scope], c.Node)
	}
	if f.lookups[nil] != c.Node {
		t.mark(consults)
	}
}

// consultedBy returns the failures after which a function with these marks need not be preceded by a look-up.
func consultedBy(marks []domain.Mark) domain.Classes {
	switch {
	case domain.HasMark(marks, keyed):
		return domain.AnyClass // the key lets the server tell a repetition
	case domain.HasMark(marks, consults, fetches):
		return Conflict
	}
	return 0
}
