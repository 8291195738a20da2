package retries

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// A loop is a cycle of the graph, with what can end it.
type loop struct {
	*cond.Loop
	f *function
	// isCounted is whether a count of attempts can, and hasList whether it runs out of elements.
	isCounted, hasList bool
	// readsClock is whether a deadline can, and heedsTime whether a context or a timer can.
	readsClock, heedsTime bool
}

func (f *function) describe(cycle *cond.Loop) *loop {
	l := &loop{Loop: cycle, f: f}
	for _, e := range cycle.Exits() {
		for atom := range e.Fact().Atoms() {
			l.isCounted, l.readsClock = l.isCounted || atom.Counts(cycle), l.readsClock || atom.ReadsClock()
			l.heedsTime = l.heedsTime || atom.Ended() != nil || atom.Op == cond.Receive && atom.Holds && atom.Role == models.Time
			l.hasList = l.hasList || atom.Op == cond.More && atom.Block() == cycle.Head && !isTimer(f.Info.TypeOf(cycle.Head.Subject))
		}
	}
	return l
}

func isTimer(t types.Type) bool {
	return models.HasRole(gotype.Element(t), models.Time) && gotype.IsChannel(t)
}

// An attempt is a call that may be repeated. What its outcome holds when the call comes round again is what gets retried.
type attempt struct {
	*event.Call
	// index is that of the result which tells how it ended: its response, or else its error.
	index    int
	repeated *domain.Value
}

func attemptOf(c *event.Call) attempt {
	a := attempt{Call: c, index: c.ErrorIndex()}
	tellsCode := func(o *domain.Origin) bool { return o.Provider != "" || o.Kind() == domain.Classified }
	if c.Gives(models.Response) && !slices.ContainsFunc(c.Results[a.index].Origins, tellsCode) {
		a.index = 0
	}
	return a
}

func (a attempt) isResponse() bool { return a.index != a.ErrorIndex() }

// failuresAt returns the ways in which the call can have failed at a point.
func (a attempt) failuresAt(p state.Point) domain.Classes {
	return p.Outcome(a.Node, a.index).Classes()
}

// failsBeforeRepeat reports whether the call comes round again only after it has failed.
func (a attempt) failsBeforeRepeat() bool {
	if a.isResponse() {
		return a.repeated.Classes()&domain.HTTPSuccess == 0
	}
	return a.repeated.Nil == domain.NotNil
}

// maxAttempts bounds the calls of a loop that are judged as retries. They are the first.
const maxAttempts = 64

func (l *loop) attempts() (all []attempt) {
	for _, c := range l.f.Calls {
		if c.At.Block.Loop != l.Loop || c.ErrorIndex() < 0 || len(all) == maxAttempts {
			continue
		}
		a := attemptOf(c)
		if a.repeated = c.At.Outcome(c.Node, a.index); a.repeated != nil {
			all = append(all, a)
		}
	}
	return all
}

// noteLoop records the retries of a loop, given the function's keys and the points at which it waits.
func (f *function) noteLoop(cycle *cond.Loop, keys []keyUse, waiting []state.Point) {
	l := f.describe(cycle)
	var retried []ast.Node
	onlyFails := false
	for _, a := range l.attempts() {
		retry, ok := l.retryOf(a)
		onlyFails = onlyFails || ok && a.failsBeforeRepeat()
		if !ok || (variation{f, cycle, f.Result(a.Node, a.ErrorIndex())}).affects(a.Call) {
			continue
		}
		for _, p := range waiting {
			if l.Contains(p.Block) {
				retry.Waited |= a.failuresAt(p)
			}
		}
		mended, consulted := l.reactions(a)
		retry.Consulted, retry.Mended = retry.Consulted|consulted, mended
		if f.variation(cycle).affects(a.Call) {
			mended, retry.Mended = mended|correctable, mended|domain.StatusClasses(codes.InvalidArgument)
		}
		origins := domain.NarrowOrigins(a.repeated.Origins, domain.Narrowing{May: domain.AnyClass, Sure: f.certain(a, a.At.Block, l.Contains, l.isFirstOrLast) &^ mended})
		if !retry.OnlyOfModels || runsModel(origins) {
			retried = append(retried, a.Node)
		}
		f.Emit(event.NewUse(a.Node, retry, origins))
	}
	for _, key := range keys {
		if l.Contains(key.at.Block) {
			l.noteKey(key, retried, onlyFails)
		}
	}
}

// retryOf reports whether a call comes round again because it failed.
func (l *loop) retryOf(a attempt) (retry Retry, ok bool) {
	isEndless := !l.isCounted && !l.hasList
	retry = Retry{Awaits: isEndless && l.heedsTime, Consulted: l.f.consultedBefore(a)}
	retry.OnlyOfModels = isEndless && l.readsClock || retry.Awaits && isFetch(a.Call)
	switch {
	case a.isResponse():
		maySucceed := func(o *domain.Origin) bool { return o.May&domain.HTTPSuccess == domain.HTTPSuccess }
		ok = !slices.ContainsFunc(a.repeated.Origins, maySucceed)
	case a.repeated.Nil == domain.NotNil:
		ok = true
	default:
		mayBeModel := func(o *domain.Origin) bool { return o.AtRunTime || (o.Symbol != "" && o.Param == 0) }
		retry.OnlyOfModels, ok = true, (l.isCounted || isEndless && !l.heedsTime) && slices.ContainsFunc(a.repeated.Origins, mayBeModel) && l.endsOnSuccess(a)
	}
	return retry, ok && !l.polls(a)
}

// consultedBefore returns the failures after which an attempt needs no look-up.
func (f *function) consultedBefore(a attempt) domain.Classes {
	consulted := consultedBy(domain.MarksOf(f.marks, keyed)) | consultedBy(a.Marks(keyed, consults, fetches))
	if isFetch(a.Call) {
		consulted |= Conflict
	}
	return consulted
}

// endsOnSuccess reports whether the loop can be left because a call has succeeded.
func (l *loop) endsOnSuccess(a attempt) bool {
	return slices.ContainsFunc(l.Exits(), func(e *cond.Edge) bool {
		outcome := l.f.On(e).Outcome(a.Node, a.index)
		return outcome != nil && outcome.Classes() == 0 && outcome.Nil != domain.NotNil
	})
}

// certain returns the failures of a call that are sure to get to the block of the next, whichever attempt it is and whatever is set.
func (f *function) certain(a attempt, next *cond.Block, isOnTheWay func(*cond.Block) bool, isSpecial func(cond.Fact) bool) (round domain.Classes) {
	start := a.At.Block
	sure := map[*cond.Block]domain.Classes{start: domain.AnyClass}
	for queue := []*cond.Block{start}; len(queue) > 0; queue = queue[1:] {
		for _, e := range queue[0].Succs {
			switch passing := sure[e.From] & f.letsThrough(e, a, isSpecial); {
			case e.To == next:
				round |= passing
			case isOnTheWay(e.To) && passing&^sure[e.To] != 0:
				sure[e.To], queue = sure[e.To]|passing, append(queue, e.To)
			}
		}
	}
	return round
}

func (f *function) letsThrough(e *cond.Edge, a attempt, isSpecial func(cond.Fact) bool) (sure domain.Classes) {
	outcome := f.On(e).Outcome(a.Node, a.index)
	if outcome == nil {
		return 0
	}
	sure = outcome.Narrowing().Sure
	isDoubtful := func(atom cond.Fact) bool {
		isOptionalFilter := atom.Op == cond.Equal && atom.Args[0].Kind == cond.Predicate
		isFlagBesideError := atom.Op == cond.Result && atom.Node() == a.Node
		return isOptionalFilter || isFlagBesideError || isSpecial(atom) || atom.Reads(f.isInput)
	}
	switch {
	case e.Fact().HasAtom(isDoubtful):
		return 0
	case e.Fact().Implies(func(f cond.Fact) bool { return f.Ended() != nil }):
		return sure & domain.AnyContext // the call has failed by a timeout or a cancellation
	}
	return sure
}

// isInput reports whether a term is something that has been read, such as a person's answer to "try again?".
func (f *function) isInput(t *cond.Term) bool {
	if t.Op == cond.Filled || t.Op == cond.Result && t.Kind != cond.Error {
		t = t.Args[0].Plain()
	}
	c := f.CallOf(t)
	return t.Model.Has(models.Draws) || c != nil && c.HasMark(draws) && c.Receiver == nil && t.Kind == cond.Bool
}

// isFirstOrLast reports whether a simple condition holds for the first or the last attempt only, and so says nothing of what is retried.
func (l *loop) isFirstOrLast(atom cond.Fact) bool {
	if atom.Op == cond.More || !atom.Counts(l.Loop) {
		return false
	}
	if atom.Op == cond.Equal {
		return atom.Holds
	}
	isLeft, bound := (cond.Fact{Term: atom.Args[0]}).Reads(l.Counts), atom.Args[0]
	if isLeft {
		bound = atom.Args[1]
	}
	isStart := bound.Value == "0" || bound.Value == "1"
	return (isLeft == atom.Holds) == isStart
}
