package retries

import (
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// A variation tells whether a call differs from one pass of a loop, or run of a function literal, to the next.
type variation struct {
	f *function
	// loop is nil for a literal.
	loop *cond.Loop
	// failure, if set, is the call's error. What is made of it for the next attempt does not count.
	failure *cond.Term
}

func (f *function) variation(loop *cond.Loop) variation { return variation{f: f, loop: loop} }

// holds reports whether a term is computed anew each time.
func (v variation) holds(t *cond.Term) bool {
	return t.Block() != nil && t.Block().Func == v.f.Func && (v.loop == nil || v.loop.Contains(t.Block())) && !v.isFeedback(t) && !v.followsSuccess(t)
}

// followsSuccess reports whether a term is computed only once the call has succeeded, as the history of a conversation is.
func (v variation) followsSuccess(t *cond.Term) bool {
	return v.failure != nil && t.Block().IsZero(v.failure)
}

// isFeedback reports whether a term is made of the text of the failure in the same pass. A function that gets the error may pick another model.
func (v variation) isFeedback(t *cond.Term) bool {
	if v.failure == nil || t.Node() == nil || !v.f.Precedes(v.failure.Node(), t.Node()) {
		return false
	}
	return slices.Contains(slices.Collect(t.Parts(func(part *cond.Term) bool {
		examines := part.Op == cond.Call && slices.Contains(part.Args, v.failure) && part.Name != "Error" && !part.Model.IsPure()
		return !examines && part.Node() != v.failure.Node() && !v.loop.Carries(part)
	})), v.failure)
}

// affects reports whether a call may ask for something else the next time.
func (v variation) affects(c *event.Call) bool {
	call := v.f.Term(c.Node).Plain()
	idle := domain.Params(0)
	for _, m := range c.Marks(ignores) {
		idle = domain.Params(m.Param)
	}
	for i, operand := range call.Args {
		if (c.Func == nil || c.Summary == nil || !idle.Has(c.Summary.Base+1+i)) && v.varies(operand, c, false) {
			return true
		}
	}
	return false
}

// varies reports whether an operand of a call does. A count of attempts changes a call only as an index, which picks an element for it.
func (v variation) varies(operand *cond.Term, c *event.Call, isIndex bool) bool {
	for t := range operand.Parts(func(t *cond.Term) bool {
		return !isPerAttempt(t) && (t.Block() == nil || v.holds(t)) && t.Node() != c.Node
	}) {
		isCount := !isIndex && (t.Kind == cond.Integer || t.Op == cond.Update) && guess.CountsAttempts(t.Name)
		switch {
		case isPerAttempt(t) || isCount:
		case t.Op == cond.Shared, v.isTurned(t, c):
			return true
		case !v.holds(t):
		case t.Op == cond.Index && !isIndex && v.varies(t.Args[1], c, true), v.changes(t, c):
			return true
		}
	}
	return false
}

// isPerAttempt reports whether a term cannot change what is asked: it is a flag, a delay or a context.
func isPerAttempt(t *cond.Term) bool {
	return t.Kind == cond.Bool || t.Role == models.Duration || t.Role == models.Context
}

// changes reports whether a term that is computed each time is itself something new.
func (v variation) changes(t *cond.Term, c *event.Call) bool {
	switch t.Op {
	case cond.Receive:
		return true
	case cond.Element:
		return v.loop != nil && v.loop.Steps(t)
	case cond.Filled:
		return t.Args[0].Plain().Node() != c.Node // as by a decoder
	case cond.Call:
		callee := v.f.CallOf(t)
		return callee != nil && callee != c && !callee.Gives(models.Request) && isDraw(callee)
	case cond.Merge:
		// A request is rewound, or made anew from what the other terms show.
		return v.loop != nil && v.loop.Carries(t) && t.Role != models.Request && slices.ContainsFunc(t.Choices(), func(next *cond.Term) bool {
			isOwnTarget := next.Op == cond.Filled && next.Args[0].Plain().Node() == c.Node
			return v.holds(next) && !isOwnTarget && (next.Op != cond.Update || !guess.CountsAttempts(next.Name))
		})
	}
	return false
}

// isTurned reports whether a call x.f() is made only to change the term, as to go on to its next key or model.
func (v variation) isTurned(t *cond.Term, attempt *event.Call) bool {
	return slices.ContainsFunc(v.f.turns, func(c *event.Call) bool {
		return c != attempt && (v.loop == nil || v.loop.Contains(c.At.Block)) && v.f.Term(c.Receiver.Expr) == t
	})
}

// The marks of functions.
var (
	// draws marks one that receives, reads or changes something, and so may give another result on each call.
	draws = domain.MarkKind{Name: "draws"}
	// changesReceiver marks a method that sets a part of its receiver, other than a count of attempts.
	changesReceiver = domain.MarkKind{Name: "changes its receiver"}
	// ignores has, as a [domain.Params] in its Param, the integers that the function only logs, waits for or puts into its errors.
	ignores = domain.MarkKind{Name: "ignores integers"}
)

func isDraw(c *event.Call) bool {
	if c.Summary != nil {
		return c.HasMark(draws)
	}
	return c.Model.Has(models.Draws) || !c.IsStandard() && guess.Draws(c.PlainName())
}

// noteChanges gives the function those marks. For a literal it also finds the calls that vary.
func (f *function) noteChanges() {
	for _, c := range f.Calls {
		if isDraw(c) {
			f.add(domain.Mark{Kind: draws})
		}
		if c.HasMark(changesReceiver) && len(c.Args)+len(c.Results) == 0 && c.Receiver != nil {
			f.turns = append(f.turns, c)
		}
	}
	if slices.ContainsFunc(f.Receives, func(r *event.Receive) bool { return r.From.Type != nil && gotype.IsChannel(r.From.Type) }) {
		f.add(domain.Mark{Kind: draws})
	}
	for _, s := range f.Stores {
		if !s.IsAssignment || s.Variable != nil {
			continue
		}
		root := f.RootOf(s.Node)
		if root == nil || root.Kind() == types.RecvVar {
			f.add(domain.Mark{Kind: draws})
		}
		if root != nil && root.Kind() == types.RecvVar && !slices.ContainsFunc(s.Names, guess.CountsAttempts) {
			f.add(domain.Mark{Kind: changesReceiver})
		}
	}
	if f.ErrorIndex() < 0 {
		return
	}
	if idle := f.idleParams(); idle != 0 {
		f.add(domain.Mark{Kind: ignores, Param: int(idle)})
	}
	for _, c := range f.Calls {
		if f.Parent != nil && c.ErrorIndex() >= 0 && f.variation(nil).affects(c) {
			f.varying = append(f.varying, c.Node)
		}
	}
}

func (f *function) idleParams() (idle domain.Params) {
	for i, param := range gotype.Parameters(f.Signature)[:f.Count] {
		if gotype.IsBasic(param.Type(), types.IsInteger) && !models.HasRole(param.Type(), models.Duration) {
			idle |= domain.ParamSet(f.Frame.Base + 1 + i)
		}
	}
	use := func(t *cond.Term) {
		// What a call is given is judged at that call.
		for part := range t.Parts(func(part *cond.Term) bool { return f.CallOf(part) == nil || f.CallOf(part).OnlyComputes() }) {
			idle &^= domain.ParamSet(f.ParamOf(part))
		}
	}
	for s := range f.Sinks() {
		if idle == 0 {
			return 0
		}
		isIgnored := func(m domain.Mark) bool { return domain.Params(m.Param).Has(s.Call.Summary.Base + 1 + s.Index) }
		if s.Return == nil && (s.Call == nil || !isAside(s.Call) && !slices.ContainsFunc(s.Call.Marks(ignores), isIgnored)) {
			use(s.Term)
		}
	}
	for e := range f.Tests() {
		if idle != 0 && e.IsFork() {
			use(e.Condition())
		}
	}
	return idle
}
