package event

import (
	"cmp"
	"go/ast"
	"go/types"
	"iter"
	"maps"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// Events are what some code does, in the order of its blocks.
type Events struct {
	Uses []*Use
	// Calls leaves out those that build or examine an error.
	Calls    []*Call
	Attempts []*Attempt
	Stores   []*Store
	Receives []*Receive
	Returns  []*Return
}

// Append adds the events of later code.
func (e *Events) Append(more *Events) {
	e.Uses, e.Calls, e.Attempts = append(e.Uses, more.Uses...), append(e.Calls, more.Calls...), append(e.Attempts, more.Attempts...)
	e.Stores, e.Receives, e.Returns = append(e.Stores, more.Stores...), append(e.Receives, more.Receives...), append(e.Returns, more.Returns...)
}

// A Function is one that has been interpreted. Its events do not include those of its literals.
type Function struct {
	*state.Frame
	Events
	// Results are those of its summary.
	Results []*domain.Value
	// On returns the point on an edge. Its Env is nil if no path takes the edge.
	On func(*cond.Edge) state.Point

	// Recovers is whether it defers a function that stops a panic.
	Recovers bool
	// ByBlock holds the events of each block.
	ByBlock []*Events

	calls         map[ast.Node]*Call
	constructions map[ast.Node]*Construction
	variables     map[*cond.Term]*types.Var
}

// In returns the events of some blocks.
func (f *Function) In(blocks map[*cond.Block]bool) *Events {
	events := new(Events)
	for _, b := range slices.SortedFunc(maps.Keys(blocks), func(a, b *cond.Block) int { return a.Index - b.Index }) {
		events.Append(f.ByBlock[b.Index])
	}
	return events
}

// ErrorIndex is the index of the last error among the function's results, or -1.
func (f *Function) ErrorIndex() int { return gotype.ErrorIndex(f.Signature.Results()) }

// An Attempt is a call, a receive or a pass of a range loop that gives an error, and has an outcome.
type Attempt struct {
	// At is the point before it.
	At      state.Point
	Node    ast.Node
	Index   int
	Origins []*domain.Origin
}

// Term is the error.
func (a *Attempt) Term() *cond.Term { return a.At.Result(a.Node, a.Index) }

// OutcomeAt returns what is known of the error at a point, or nil.
func (a *Attempt) OutcomeAt(p state.Point) *domain.Value { return p.Outcome(a.Node, a.Index) }

// HasFailedAt reports whether a point is there for the failure of the attempt, perhaps among other things:
//
//	if err != nil || text == "" {
func (a *Attempt) HasFailedAt(p state.Point) bool {
	outcome := a.OutcomeAt(p)
	if outcome == nil || len(outcome.Origins) == 0 || outcome.HasFailed() {
		return outcome.HasFailed()
	}
	for e, to := range p.Block.Reasons() {
		if to.Dominates(a.At.Block) {
			break
		}
		if err := e.Fact().Admits(); err != nil && err.Is(a.Term()) && to.StaysApart() {
			return true
		}
	}
	return false
}

// A Store puts a value into a variable, a field, an element, a literal, a channel or a panic.
type Store struct {
	// At is the point before it. Node is the target of an assignment, and otherwise the value.
	At   state.Point
	Node ast.Expr
	source.Operand
	// Into is the type of the place.
	Into types.Type
	// Variable is set if the place is a local variable, and Old is then what that held, or nil.
	Variable *types.Var
	Old      *domain.Value
	// Owner is what the place is a part of, if that is known, and Names the field or the keys. In a literal, Owner has only a Type.
	Owner source.Operand
	Names []string
	// IsAssignment tells an assignment from the rest.
	IsAssignment bool
	IsPanic      bool
}

// Term is the value that is stored.
func (s *Store) Term() *cond.Term {
	if s.IsAssignment {
		return s.At.Assigned(s.Node)
	}
	return s.At.Term(s.Expr)
}

// IsLocal reports whether the place is a variable of the function itself.
func (s *Store) IsLocal() bool {
	return s.Variable != nil && source.Within(s.Variable.Pos(), s.At.Syntax)
}

// A Receive takes the next value from a channel, or is a pass of a range loop.
type Receive struct {
	At state.Point
	// Node is the receive or the *ast.RangeStmt.
	Node ast.Node
	From source.Operand
}

// A Return leaves a function.
type Return struct {
	At   state.Point
	Stmt *ast.ReturnStmt
	// Results of a bare return have no Expr.
	Results []source.Operand
}

// Term is one of the results.
func (r *Return) Term(i int) *cond.Term { return r.At.Returned(r.Stmt, i) }

// A Sink is a place where a value leaves the variables of a function.
type Sink struct {
	At state.Point
	source.Operand
	Term *cond.Term
	// Call is set if the value is its operand Index, and Return if it is its result Index.
	Call   *Call
	Return *Return
	Index  int
}

// Sinks yields the operands of calls, what is stored anywhere but in a local variable, and what is returned.
// A call that only computes a value from its operands is none, since terms follow that.
func (e *Events) Sinks() iter.Seq[Sink] {
	return func(yield func(Sink) bool) {
		for _, c := range e.Calls {
			for i, x := range c.Operands() {
				if !c.OnlyComputes() && !yield(Sink{At: c.At, Operand: x, Term: c.At.Term(x.Expr), Call: c, Index: i}) {
					return
				}
			}
		}
		for _, s := range e.Stores {
			if !s.IsLocal() && !yield(Sink{At: s.At, Operand: s.Operand, Term: s.Term()}) {
				return
			}
		}
		for _, r := range e.Returns {
			for i, x := range r.Results {
				if !yield(Sink{At: r.At, Operand: x, Term: r.Term(i), Return: r, Index: i}) {
					return
				}
			}
		}
	}
}

// ConstructionOf returns the call of a constructor that a term is, or nil.
func (f *Function) ConstructionOf(t *cond.Term) *Construction {
	if f.constructions == nil {
		f.constructions = map[ast.Node]*Construction{}
		for _, u := range f.Uses {
			f.constructions[u.Node] = cmp.Or(f.constructions[u.Node], u.Construction)
		}
	}
	return f.constructions[t.Node()]
}

// CallOf returns the call that a term is a result of, or nil.
func (f *Function) CallOf(t *cond.Term) *Call {
	if f.calls == nil {
		f.calls = map[ast.Node]*Call{}
		for _, c := range f.Calls {
			f.calls[c.Node] = c
		}
	}
	return f.calls[t.Callee().Node()]
}

// VariableOf returns the first local variable that a term is assigned to, or nil.
func (f *Function) VariableOf(t *cond.Term) *types.Var {
	if f.variables == nil {
		f.variables = map[*cond.Term]*types.Var{}
		for _, s := range f.Stores {
			f.variables[s.Term()] = cmp.Or(f.variables[s.Term()], s.Variable)
		}
	}
	return f.variables[t]
}

// NameOf spells a term for a message, or returns "".
func (f *Function) NameOf(t *cond.Term) string {
	if v := cmp.Or(t.Plain().Variable(), f.VariableOf(t.Plain())); v != nil {
		return v.Name()
	}
	if expr, ok := t.Node().(ast.Expr); ok && t.Op != cond.Result {
		return types.ExprString(expr)
	}
	return t.Name
}

// Failures yields each edge on which a test finds an error not to be nil, with that error.
func (f *Function) Failures() iter.Seq2[*cond.Edge, *domain.Value] {
	return func(yield func(*cond.Edge, *domain.Value) bool) {
		for e := range f.Tests() {
			failed := state.FirstFailed(f.On(e).ValuesOf(f.TestOf(e).Probe))
			isNilTest := func(f cond.Fact) bool { return f.IsFailure() && f.Negated().Zero() != nil }
			if failed != nil && e.Fact().Implies(isNilTest) && !yield(e, failed) {
				return
			}
		}
	}
}
