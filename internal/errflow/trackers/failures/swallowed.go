package failures

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// This file finds the failures after which a function goes on with an empty result.
//
//	text, err := generate()
//	if err != nil {
//		log.Print(err)
//	}
//	return Letter{Body: text}, nil

// An aftermath is the code that runs once a call, a receive or a pass of a loop has failed.
type aftermath struct {
	function
	of  ast.Node
	err *cond.Term
	// edge is the one on which the failure is found, or nil if nothing tests it.
	edge   *cond.Edge
	blocks map[*cond.Block]bool
	// afterSuccess holds the blocks that can follow the test's other edges.
	afterSuccess map[*cond.Block]bool
	events       *event.Events
}

func (f function) noteSwallowed() {
	tested := map[*cond.Term]bool{}
	for e := range f.Tests() {
		err := e.Fact().Admits()
		if err == nil {
			continue
		}
		for _, choice := range err.Choices() {
			if values := f.On(e).ValuesOf(f.TestOf(e).Probe); !tested[choice] && len(values) > 0 && e.To.CanSucceed() {
				f.judgeAftermath(err, choice, e, e.To, values[0].Origins)
			}
			tested[choice] = true
		}
	}
	for _, a := range domain.Filter(f.Attempts, func(a *event.Attempt) bool { return slices.ContainsFunc(a.Origins, mayBeOutage) }) {
		c := f.CallOf(a.Term())
		if !tested[a.Term()] && (a.Index > 0 || c != nil && c.IsStatement || f.isOverwritten(a.Term())) && !f.isTested(a) {
			f.judgeAftermath(a.Term(), a.Term(), nil, a.At.Block, a.Origins)
		}
	}
}

// isOverwritten reports whether an error is put in a variable that is then given another.
func (f function) isOverwritten(err *cond.Term) bool {
	return f.VariableOf(err) != nil && f.MayChangeAfter(f.VariableOf(err), err.Node().End())
}

func (f function) isTested(a *event.Attempt) bool {
	for e := range f.Tests() {
		if f.tests(e, a) || e.Fact().Reads(func(t *cond.Term) bool { return slices.Contains(t.Choices(), a.Term()) }) {
			return true
		}
	}
	return false
}

// sourceOf returns the call, the receive or the loop that gives an error beside a result, or nil.
func (f function) sourceOf(err *cond.Term) ast.Node {
	isCallback := func(t *cond.Term) bool { return t.Op == cond.Closure }
	switch {
	case err.Op == cond.Field: // of an item that holds a result or an error
		err = err.Args[0].Plain()
	case err.Op == cond.Receive, err.Op == cond.Call && !err.Has(isCallback) && !decodes(f.CallOf(err)):
		return nil
	}
	if !slices.Contains([]cond.Op{cond.Result, cond.Call, cond.Element, cond.Receive}, err.Op) {
		return nil
	}
	return err.Node()
}

func (f function) judgeAftermath(err, choice *cond.Term, e *cond.Edge, start *cond.Block, origins []*domain.Origin) {
	a := aftermath{function: f, of: f.sourceOf(choice), err: err, edge: e}
	isJob := (a.of == nil || choice.Op == cond.Result) && f.isOnlyJob(f.CallOf(choice))
	if isJob {
		a.of = choice.Callee().Node()
	}
	_, isLoop := a.of.(*ast.RangeStmt)
	isBrokenStream := isLoop && choice.Op == cond.Element && f.ErrorIndex() >= 0
	if a.of == nil || isBrokenStream || f.BlockAt(a.of.Pos()) == nil || !slices.ContainsFunc(origins, mayBeOutage) {
		return
	}
	a.blocks = start.Nearby(func(next *cond.Edge) bool { return !next.Fact().Implies(a.rulesOut) })
	a.events, a.afterSuccess = f.In(a.blocks), a.blocks
	if e != nil && len(e.Others()) == 1 {
		// A loop that a success has left is entered again only for another item.
		success, loop := e.Others()[0], e.From.Loop
		a.afterSuccess = success.To.Nearby(func(next *cond.Edge) bool { return next != e && (!success.LeavesLoop() || next.To != loop.Head) })
	}
	isLogged, isKept := a.fateOfError(start)
	if isJob && slices.ContainsFunc(a.events.Returns, func(r *event.Return) bool { return a.isOwn(r.At.Block) }) {
		return // the failure has an answer of its own
	}
	if isKept || a.reacts() || !a.succeeds() || a.isSilent() || a.hasDefault() || a.isChecked() || a.isSaved() {
		return
	}
	s := event.Swallow{Of: a.of, Result: domain.EmptyResult(f.Step(a.of, "").Place), IsLogged: isLogged, IsRead: e != nil, IsJob: isJob}
	if e == nil && f.isOverwritten(err) {
		s.Result = domain.CutResult(f.Step(a.of, "").Place) // nobody has meant it to be optional
	}
	if loop := f.BlockAt(a.of.Pos()).Loop; loop != nil && e != nil {
		s.Skips = a.blocks[loop.Head] && slices.ContainsFunc(loop.Blocks, func(b *cond.Block) bool { return !a.blocks[b] && len(b.Nodes) > 0 })
		for _, c := range f.Calls {
			if s.Skips && !a.blocks[c.At.Block] && loop.Contains(c.At.Block) && c.ErrorIndex() > 0 && f.Term(c.Node).IsMadeFrom(a.of) {
				s.Emptied = append(s.Emptied, c.Node)
			}
		}
	}
	givesResult := func(r *event.Return) bool {
		return len(r.Results) > 0 && r.Term(0).Kind != cond.Bool && r.Term(0).IsMadeFrom(a.of) // false is an answer
	}
	for _, r := range a.events.Returns {
		if isJob || a.isOwn(r.At.Block) && slices.ContainsFunc(f.Returns, givesResult) {
			s.Emptied = append(s.Emptied, r.Stmt)
		}
	}
	f.Emit(event.NewUse(placeOf(a.of), s, origins))
}

// isOnlyJob reports whether a call, which may be nil, is made for its effect and is what the function is for:
// whatever else it asks of a model or a server goes into that call, and not into its own result.
func (f function) isOnlyJob(job *event.Call) bool {
	if job == nil || f.ErrorIndex() < 1 || job.IsDeferred {
		return false
	}
	// The function only says that it is done.
	computes := func(t *cond.Term) bool {
		isKept := t.Op == cond.Index || t.Op == cond.Global || t.Op == cond.Captured || t.Op == cond.Param && t.Variable() != nil && t.Variable().Kind() == types.RecvVar
		return isKept || t.Op == cond.Computed && t.Kind == cond.Integer || t.Op == cond.Call && !t.IsLength() && t.Model.Role != models.Print
	}
	for s := range f.Sinks() {
		if s.Term.IsMadeFrom(job.Node) || s.Return != nil && s.Index == 0 && slices.ContainsFunc(slices.Collect(s.Term.Parts(func(t *cond.Term) bool { return !t.IsLength() })), computes) {
			return false
		}
	}
	return !slices.ContainsFunc(f.Attempts, func(other *event.Attempt) bool {
		isReturned := func(r *event.Return) bool { return r.Term(0).IsMadeFrom(other.Node) }
		return other.Node != job.Node && slices.ContainsFunc(other.Origins, mayBeOutage) &&
			(!f.Term(job.Node).IsMadeFrom(other.Node) || slices.ContainsFunc(f.Returns, isReturned))
	})
}

func placeOf(source ast.Node) ast.Node {
	if loop, ok := source.(*ast.RangeStmt); ok {
		return loop.X
	}
	return source
}

// rulesOut reports whether a fact shows that there is no failure, or picks out one that the code means to treat in its own way.
func (a aftermath) rulesOut(f cond.Fact) bool {
	if zero := f.Zero(); zero != nil {
		return zero.Is(a.err)
	}
	return f.Holds && f.Op != cond.More && f.Reads(a.err.Is) || f.Ended() != nil
}

// isOwn reports whether a block runs only after the failure, or after another that is put in its variable.
func (a aftermath) isOwn(b *cond.Block) bool {
	return a.edge != nil && a.edge.Guards(b) || !a.afterSuccess[b] || b.Knows(func(f cond.Fact) bool {
		failed := f.Negated().Zero()
		return failed != nil && failed.Op == cond.Merge && slices.Contains(failed.Choices(), a.err)
	})
}
