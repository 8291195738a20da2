package retries

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// This file finds the calls that are repeated with no loop: by a second call, or by recursion.
//
//	if resp, err = ask(ctx, question); err != nil {
//		resp, err = ask(ctx, question)
//	}

// noteRepetitions records those retries, given the points at which the function waits.
func (f *function) noteRepetitions(waiting []state.Point) {
	// A third attempt has the mistakes of the second.
	var earlier []attempt
	reported := map[*event.Call]bool{}
	for _, next := range f.Calls {
		for _, a := range slices.Backward(earlier) {
			if a.At.Block.Loop != next.At.Block.Loop || !a.At.Block.Dominates(next.At.Block) {
				continue
			}
			a.repeated = next.At.Outcome(a.Node, a.index)
			if retry, ok := f.repetitionOf(a, next); ok {
				if reported[next] = true; !reported[a.Call] {
					f.noteRepetition(a, next, retry, waiting)
				}
				break
			}
		}
		if next.ErrorIndex() >= 0 {
			earlier = append(earlier[max(0, len(earlier)+1-maxAttempts):], attemptOf(next))
		}
	}
}

// repetitionOf reports whether a later call makes an attempt again because it has failed.
func (f *function) repetitionOf(a attempt, next *event.Call) (retry Retry, ok bool) {
	if a.repeated == nil || a.repeated.Classes()&^domain.HTTPSuccess == 0 {
		return retry, false
	}
	// A limit on the time may be that of both attempts.
	retry = Retry{Form: SecondCall, Consulted: f.consultedBefore(a) | domain.ExpiryClass}
	if !a.failsBeforeRepeat() {
		if retry.OnlyOfModels = !a.isResponse(); !f.admitsFailure(a, next) {
			return retry, false
		}
	}
	if !slices.Equal(f.spellCall(a.Call, nil), f.spellCall(next, a.Call)) {
		if retry.Form = Recursion; !f.recurs(a, next) {
			return retry, false
		}
	}
	isPolling := isPoll(pollingMarks(a.Call), a.repeated.Origins) || f.has(healthPath) && !runsModel(a.repeated.Origins)
	return retry, !isPolling && !adaptsItself(a.Call) && !f.changesBetween(a, next)
}

// admitsFailure reports whether the failure of an attempt is one of the reasons for a later call, as in err != nil || text == "".
func (f *function) admitsFailure(a attempt, next *event.Call) bool {
	for e, to := range next.At.Block.Reasons() {
		if to.Dominates(a.At.Block) {
			break
		}
		if err := e.Fact().Admits(); err != nil && err.Is(f.Result(a.Node, a.ErrorIndex())) {
			return true
		}
	}
	return false
}

func (f *function) noteRepetition(a attempt, next *event.Call, retry Retry, waiting []state.Point) {
	between := next.At.Block.Since(a.At.Block)
	for _, p := range waiting {
		if between[p.Block] {
			retry.Waited |= a.failuresAt(p)
		}
		if retry.Form == Recursion && p.Block.Index <= a.At.Block.Index {
			retry.Waited = domain.AnyClass // the next call starts with it
		}
	}
	sure := f.certain(a, next.At.Block, func(b *cond.Block) bool { return between[b] }, func(cond.Fact) bool { return false })
	origins := domain.NarrowOrigins(a.repeated.Origins, domain.Narrowing{May: domain.AnyClass, Sure: sure})
	f.Emit(event.NewUse(next.Node, retry, domain.Filter(origins, func(o *domain.Origin) bool {
		return !slices.ContainsFunc(o.Trail, func(step domain.Step) bool { return a.Func == nil && f.variesInside(a.Call, source.NodeOf(step)) })
	})))
}

// variesInside reports whether a node, which may be nil, is a call in another literal that differs from one run of that to the next.
func (f *function) variesInside(c *event.Call, node ast.Node) bool {
	return node != c.Node && slices.Contains(f.varying, node)
}

// changesBetween reports whether anything between two calls may mend the failure, or change what their operands stand for.
func (f *function) changesBetween(a attempt, next *event.Call) bool {
	call := f.Term(next.Node).Plain()
	isShared := func(x source.Operand) bool {
		t := f.Term(x.Expr).Plain()
		if t.Op == cond.Field && t.Args[0].Role == models.Request {
			t = t.Args[0].Plain() // request.Header.Set(…)
		}
		return t.Op != cond.Const && t.Role != models.Context && !x.IsError() && !gotype.IsBasic(x.Type, types.IsConstType) && call.Has(t.Is)
	}
	events := f.In(next.At.Block.Since(a.At.Block))
	for _, c := range events.Calls {
		isBetween := f.Precedes(a.Node, c.Node) && f.Precedes(c.Node, next.Node) && !call.Has(func(t *cond.Term) bool { return t.Node() == c.Node })
		switch {
		case !isBetween || isAside(c) || c.OnlyComputes() || makesError(c) || models.HasRole(f.Info.TypeOf(c.Syntax().Fun), models.CancelFunc):
		case c.IsStandard() && len(c.Results) == 0 && slices.ContainsFunc(c.Operands(), isShared):
			return true
		case !mayMend(c):
		case c.Func == nil || c.ErrorIndex() >= 0 || slices.ContainsFunc(c.Args, isShared):
			return true
		case c.Receiver != nil && isShared(*c.Receiver) && (c.Summary == nil || c.HasMark(draws)):
			return true
		case c.Receiver == nil && c.HasMark(draws) || c.HasMark(changesReceiver) && len(c.Args) == 0:
			return true // it may go on to the next key, wherever that is kept
		}
	}
	for id, obj := range f.Info.Uses { // a builtin has no event
		if a.Node.End() < id.Pos() && id.Pos() < next.Node.Pos() && (obj == types.Universe.Lookup("delete") || obj == types.Universe.Lookup("clear")) {
			return true
		}
	}
	return slices.ContainsFunc(events.Stores, func(s *event.Store) bool {
		return changesState(s) && f.Precedes(a.Node, s.Node) && f.Precedes(s.Node, next.Node) && !s.IsError()
	})
}

// adapts marks a function that may ask for something else each time that it is called, as one that takes turns among models does.
var adapts = domain.MarkKind{Name: "adapts"}

func adaptsItself(c *event.Call) bool {
	if c.Model.Role == models.RunStep {
		return slices.ContainsFunc(c.Args, func(x source.Operand) bool { return x.HasMark(adapts) })
	}
	return c.HasMark(adapts) && (c.Func == nil || !models.IsFrameworkCore(c.Func.Pkg()))
}

// noteAdaptation gives that mark if the function's calls or tests read what it changes, or pick from a list by a call.
func (f *function) noteAdaptation() {
	if f.ErrorIndex() < 0 {
		return
	}
	var changed []string
	for _, s := range domain.Filter(f.Stores, changesState) {
		if global := gotype.GlobalVariable(f.Info, s.Node); global != nil {
			changed = append(changed, global.Name())
		} else if root := f.RootOf(s.Node); root != nil && root.Kind() != types.LocalVar {
			changed = append(changed, s.Names...)
		}
	}
	isCall := func(t *cond.Term) bool { return t.Op == cond.Call && !t.IsLength() && !t.Model.IsPure() }
	varies := func(t *cond.Term) bool {
		switch c := f.CallOf(t); {
		case t.Op == cond.Index:
			return t.Args[1].Has(isCall)
		case t.Op == cond.Call && c != nil:
			return c.ErrorIndex() < 0 && isDraw(c) && !c.IsStandard() && (c.Func == nil || !models.IsFrameworkCore(c.Func.Pkg()))
		}
		return (t.Op == cond.Field || t.Op == cond.Global) && slices.Contains(changed, t.Name)
	}
	var read []*cond.Term
	for _, c := range f.Calls {
		if c.ErrorIndex() >= 0 {
			read = append(read, f.Term(c.Node))
		}
	}
	for e := range f.Tests() {
		read = append(read, e.Condition())
	}
	if len(f.turns) > 0 || slices.ContainsFunc(f.Calls, adaptsItself) || (&cond.Term{Args: read}).Has(varies) {
		f.add(domain.Mark{Kind: adapts})
	}
}

// changesState reports whether a store sets something that a callee may read, other than a count of attempts.
func changesState(s *event.Store) bool {
	return s.IsAssignment && !s.IsLocal() && !slices.ContainsFunc(s.Names, guess.CountsAttempts) && (s.Variable == nil || !guess.CountsAttempts(s.Variable.Name()))
}

// recurs reports whether a call is one of the function itself, which leads to the same attempt again.
func (f *function) recurs(a attempt, next *event.Call) bool {
	args, ok := f.argumentsToSelf(next)
	if !ok || len(args) != f.Count {
		return false
	}
	isChanged := func(t *cond.Term) bool {
		i := f.ParamOf(t) - f.Frame.Base - 1
		return i >= 0 && t.Role != models.Context && t.Role != models.Duration && args[i] != spellParameter(f.ParamOf(t))
	}
	// Another value may lead to another call, or be picked by a test.
	isPicked := func(t *cond.Term) bool {
		return t.Op == cond.Merge && t.Block().Func == f.Func && slices.ContainsFunc(cond.TestsIn(t.Block().Since(t.Block().Idom())), func(e *cond.Edge) bool {
			return e.Condition().Has(isChanged)
		})
	}
	for e := range a.At.Block.Guards() {
		if e.Condition().Has(isChanged) && slices.ContainsFunc(e.Others(), func(other *cond.Edge) bool { return other.To.CanSucceed() }) {
			return false
		}
	}
	for i, operand := range f.Term(a.Node).Plain().Args {
		if !isIdle(a.Call, i, operand) && (operand.Has(isChanged) || operand.Has(isPicked)) {
			return false
		}
	}
	return !f.variation(nil).affects(a.Call)
}

// argumentsToSelf spells what a call passes for each parameter, if it calls the function at hand.
func (f *function) argumentsToSelf(c *event.Call) (args []string, ok bool) {
	spelled := f.spellCall(c, nil)
	if f.Outer == nil {
		name, _, _ := strings.Cut(spelled[0], " ")
		self, isFunction := f.Self.Func.(interface{ FullName() string })
		return spelled[1:], isFunction && name == self.FullName()
	}
	// var try func(int) error; try = func(left int) error { … try(left - 1) … }
	variable := f.LocalVariable(c.Syntax().Fun)
	holdsSelf := func(b *cond.Block) bool {
		return b.Return() != nil && f.Outer.Variable(variable, b.Return().Pos()).Plain().Node() == f.Syntax
	}
	if c.Func != nil || variable == nil || !slices.ContainsFunc(f.Outer.Blocks, holdsSelf) {
		return nil, false
	}
	return spelled[2:], true
}
