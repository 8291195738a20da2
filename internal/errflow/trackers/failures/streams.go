package failures

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// A BrokenStream is the use after which a function succeeds although an error has ended its stream. Its origins are that error's.
type BrokenStream struct {
	event.InPackage
	// IsUnread is whether the loop takes no variable for the error.
	IsUnread bool
	// InModel is whether the function gives a model's answer.
	InModel bool
}

func (f function) noteStreams() {
	for _, r := range f.Receives {
		loop, ok := r.Node.(*ast.RangeStmt)
		if !ok || !gotype.ProducesErrors(r.From.Type) {
			continue
		}
		detail := BrokenStream{InModel: models.AnswersAsModel(f.Signature)}
		i := slices.IndexFunc(f.Attempts, func(a *event.Attempt) bool { return a.Node == r.Node })
		if i < 0 || f.VariableOf(f.Attempts[i].Term()) == nil {
			detail.IsUnread = true
			f.Emit(event.NewUse(loop.X, detail, r.From.Origins))
		} else if lost := f.overlooked(f.Attempts[i]); len(lost) > 0 {
			f.Emit(event.NewUse([]ast.Expr{loop.Key, loop.Value}[f.Attempts[i].Index], detail, lost))
		}
	}
}

// overlooked returns the errors of a stream that a test lets pass, and after which the function succeeds and does not tell.
func (f function) overlooked(a *event.Attempt) (lost []*domain.Origin) {
	for _, e := range cond.TestsIn(a.At.Block.Nearby(nil)) {
		outcome := a.OutcomeAt(f.On(e))
		if !f.tests(e, a) || outcome == nil || len(outcome.Origins) == 0 {
			continue
		}
		follows := e.To.Nearby(func(next *cond.Edge) bool { return !f.tests(next, a) && next != a.At.Block.Succs[0] })
		for _, r := range f.In(follows).Returns {
			if i := f.ErrorIndex(); givesNil(r.At, r.Results[i], r.Term(i)) && !f.tells(r, a) {
				lost = domain.AllOrigins(lost, outcome.Origins)
			}
		}
	}
	return lost
}

// tells reports whether a success lets on that a stream has failed, or has made sure that it is whole.
func (f function) tells(r *event.Return, a *event.Attempt) bool {
	blocks := r.At.Block.Since(a.At.Block)
	if loop := a.At.Block.Loop; loop != nil && loop.Head == a.At.Block {
		for _, b := range loop.Blocks {
			blocks[b] = true
		}
	}
	if h := f.history(a, blocks, nil); h.Kept || h.Reacted || h.TriedAnother {
		return true
	}
	if !a.At.Block.Succs[0].Guards(r.At.Block) {
		return isVerified(r, a.At.Block)
	}
	for i := range r.Results {
		if isLabelled(r.Term(i)) {
			return true
		}
	}
	return f.hasOwnFlag(r)
}

// isVerified reports whether a test on the way to a return may find out that the loop with a head ended early:
//
//	for ... { finished = true }
//	if !finished { return ... }
func isVerified(r *event.Return, head *cond.Block) bool {
	isSetInLoop := func(t *cond.Term) bool {
		return t.Op == cond.Merge && head.Dominates(t.Block()) && (t.Block().Loop == nil || !t.Block().Loop.Steps(t))
	}
	for e := range r.At.Block.Guards() {
		if head.Dominates(e.From) && (head.Loop == nil || !head.Loop.Contains(e.From)) && e.Condition().Has(isSetInLoop) {
			return true
		}
	}
	return false
}

// A CutShort is the use by which a model succeeds with an answer that may not be whole. Its one mark says why.
type CutShort struct{ event.InPackage }

// These mark a function that succeeds with what it has. The mark's name is that of the stream or the context, and its step is the place.
var (
	// IgnoresErr is for a scanner or an SDK's stream whose Err goes nowhere.
	IgnoresErr = domain.MarkKind{Name: "ignores the error of a stream", Spread: domain.UntilReturn}
	// IgnoresEnd is for the end of the caller's context.
	IgnoresEnd = domain.MarkKind{Name: "ignores the end of its context", Spread: domain.UntilReturn | domain.IntoDefinition}
)

// cutShort returns such marks of the function and of what it calls. In a model they are uses.
func (f function) cutShort() []domain.Mark {
	marks := slices.Concat(f.ignoredErrs(), f.ignoredEnds())
	for _, c := range f.Calls {
		marks = append(marks, c.Marks(IgnoresErr)...)
		for _, x := range c.Args {
			marks = append(marks, x.MarksOf(IgnoresErr)...)
		}
		if c.HasMark(IgnoresEnd) && f.forwards(c) {
			marks = append(marks, c.Marks(IgnoresEnd)...)
		}
	}
	marks = domain.Filter(marks, func(m domain.Mark) bool { return source.NodeOf(m.Step) != nil })
	for _, m := range marks {
		if models.IsModelFunction(f.Signature) || m.Kind == IgnoresErr && f.makesResponse() {
			f.Emit(event.MarkedUse(source.NodeOf(m.Step), CutShort{}, m))
		}
	}
	return marks
}

// forwards reports whether a call gets the function's own context, and its error is returned.
func (f function) forwards(c *event.Call) bool {
	isOwnContext := func(x source.Operand) bool { return x.Is(models.Context) && f.ParamOf(f.Term(x.Expr)) != 0 }
	return slices.ContainsFunc(c.Args, isOwnContext) && slices.ContainsFunc(f.Returns, func(r *event.Return) bool {
		return f.ErrorIndex() >= 0 && r.Term(f.ErrorIndex()).Callee().Node() == c.Node
	})
}

// makesResponse reports whether the function returns a model's response that it has written itself.
func (f function) makesResponse() bool {
	return models.AnswersAsModel(f.Signature) && slices.ContainsFunc(f.Returns, func(r *event.Return) bool {
		return r.Term(0).Has(func(t *cond.Term) bool { return t.Op == cond.Literal && t.Role == models.ModelResponse })
	})
}

// ignoredErrs finds
//
//	for lines.Scan() { … }
//	return text, nil
func (f function) ignoredErrs() (marks []domain.Mark) {
	for _, c := range f.Calls {
		if c.Func == nil || c.Receiver == nil || c.Receiver.Expr == nil || !models.Advances(c.Receiver.Type, c.Func.Name()) {
			continue
		}
		stream := f.Term(c.Receiver.Expr)
		m := domain.Mark{Kind: IgnoresErr, Name: f.NameOf(stream), Step: f.Step(c.Node, "")}
		if slices.ContainsFunc(marks, func(old domain.Mark) bool { return old.Name == m.Name }) || !f.ownsStream(stream) || !f.succeedsAfter(c) {
			continue
		}
		if query := f.CallOf(stream); models.IsRows(c.Receiver.Type) {
			f.Emit(event.NewUse(c.Node, event.Swallow{Of: query.Node, Result: domain.CutResult(m.Step.Place), Rows: m.Name}, nil))
		} else {
			marks = append(marks, m)
		}
	}
	return marks
}

// ownsStream reports whether a stream is opened here and can break off, no other code gets it, and its error goes nowhere.
func (f function) ownsStream(stream *cond.Term) bool {
	opening, variable := f.CallOf(stream), f.VariableOf(stream)
	if opening == nil || variable == nil || f.IsCaptured(variable) {
		return false
	}
	// A scanner of a file or of text in memory does not break off.
	if models.IsStandardType(variable.Type()) && !models.IsRows(variable.Type()) && (len(opening.Args) != 1 || !types.IsInterface(opening.Args[0].Type) && models.IsStandardType(opening.Args[0].Type)) {
		return false
	}
	for s := range f.Sinks() {
		isReceiver := s.Call != nil && s.Call.Receiver != nil && s.Index == 0
		if s.Term == stream && (!isReceiver || s.Call.PlainName() == models.StreamErrorMethod && !f.goesNowhere(s.Call)) {
			return false
		}
	}
	return true
}

// succeedsAfter reports whether a call ends a loop, and the function can then end well, whatever the reason was.
func (f function) succeedsAfter(advance *event.Call) bool {
	for e := range f.Tests() {
		ends := func(atom cond.Fact) bool {
			return !atom.Holds && (atom.Node() == advance.Node || atom.Op == cond.More && atom.Args[0].Node() == advance.Node)
		}
		if !e.LeavesLoop() || !e.Fact().HasAtom(ends) {
			continue
		}
		follows := e.To.Reachable(nil)
		return slices.ContainsFunc(f.Returns, func(r *event.Return) bool {
			return follows[r.At.Block] && (f.ErrorIndex() < 0 || r.Results[f.ErrorIndex()].Nil != domain.NotNil) && !isVerified(r, e.From.Loop.Head)
		})
	}
	return false
}
