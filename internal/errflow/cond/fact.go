package cond

import (
	"go/ast"
	"go/token"
	"iter"
	"slices"
	"strconv"

	"github.com/statuslint/statuslint/internal/errflow/models"
)

// A Fact is a condition, and whether it holds.
type Fact struct {
	*Term
	Holds bool
}

// Condition returns what is true on an edge. A clause of a select has the [Receive] that has happened.
func (e *Edge) Condition() *Term {
	f := e.From.Func
	return f.remember(termKey{of: e}, func() *Term {
		if _, isSelect := e.From.Test.(*ast.SelectStmt); isSelect {
			return e.selected()
		}
		if e.Index == 1 {
			return not(e.From.Succs[0].Condition())
		}
		switch test := e.From.Test.(type) {
		case ast.Expr:
			return f.Term(test)
		case *ast.RangeStmt:
			return &Term{Op: More, Kind: Bool, Args: []*Term{f.Term(test.X)}, block: e.From}
		case *ast.CaseClause:
			return e.matched(test)
		}
		return boolean("true")
	})
}

func (e *Edge) matched(clause *ast.CaseClause) *Term {
	f, any := e.From.Func, boolean("false")
	for _, option := range clause.List {
		test := f.Term(option)
		switch {
		case e.From.TypeSwitch != nil && !test.isConst("nil"):
			test = &Term{Op: OK, Kind: Bool, Args: []*Term{f.Term(e.From.Subject)}}
		case e.From.Subject != nil:
			test = equal(f.Term(e.From.Subject), test, option)
		}
		any = or(any, test)
	}
	return any
}

func (e *Edge) selected() *Term {
	if e.comm != nil {
		return e.From.Func.Term(receiveIn(e.comm))
	}
	none := boolean("true")
	for _, other := range e.From.Succs[:e.Index] {
		none = and(none, not(other.Condition()))
	}
	return none
}

// Fact returns what is known on an edge.
func (e *Edge) Fact() Fact { return Fact{e.Condition(), true} }

// maxFlags bounds the flags that are followed to the tests which set them, one from another.
const maxFlags = 3

// Implies reports whether the fact shows something. It takes !, && and || apart, follows flags and
// predicates, and asks shows about each [Named] and each simple condition.
func (f Fact) Implies(shows func(Fact) bool) bool { return f.implies(shows, maxFlags) }

func (f Fact) implies(shows func(Fact) bool, flags int) bool {
	part := func(i int, holds bool) bool { return Fact{f.Args[i], holds}.implies(shows, flags) }
	switch f.Op {
	case Not:
		return part(0, !f.Holds)
	case Named:
		return shows(f) || part(0, f.Holds)
	case And:
		if f.Holds {
			return part(0, true) || part(1, true)
		}
		return part(0, false) && part(1, false)
	case Merge:
		return flags > 0 && f.eachWay(func(way []Fact) bool {
			return slices.ContainsFunc(way, func(f Fact) bool { return f.implies(shows, flags-1) })
		})
	}
	return shows(f)
}

// eachWay reports whether a flag can get its value, and all ways to that are accepted.
// A way is the value, and the tests that lead to it.
func (f Fact) eachWay(accept func([]Fact) bool) (hasWay bool) {
	for i, value := range f.Args {
		if value.isConst(strconv.FormatBool(!f.Holds)) || value == f.Term {
			continue
		}
		way := []Fact{{value, f.Holds}}
		for e := range f.block.Preds[i].guards() {
			if e == f.block.idom.guard {
				break
			}
			way = append(way, e.Fact())
		}
		if hasWay = accept(way); !hasWay {
			break
		}
	}
	return hasWay
}

// Atoms yields the simple conditions that the fact is made of, each as it counts towards the fact.
func (f Fact) Atoms() iter.Seq[Fact] {
	return func(yield func(Fact) bool) { f.atoms(yield, maxFlags) }
}

func (f Fact) atoms(yield func(Fact) bool, flags int) bool {
	switch {
	case f.Op == Not:
		return Fact{f.Args[0], !f.Holds}.atoms(yield, flags)
	case f.Op == Named:
		return Fact{f.Args[0], f.Holds}.atoms(yield, flags)
	case f.Op == And:
		return Fact{f.Args[0], f.Holds}.atoms(yield, flags) && Fact{f.Args[1], f.Holds}.atoms(yield, flags)
	case f.Op == Merge && flags > 0:
		goesOn := true
		f.eachWay(func(way []Fact) bool {
			goesOn = !slices.ContainsFunc(way, func(f Fact) bool { return !f.atoms(yield, flags-1) })
			return goesOn
		})
		return goesOn
	}
	return f.Op == Const || yield(f)
}

// HasAtom reports whether any of the fact's [Fact.Atoms] is accepted.
func (f Fact) HasAtom(accept func(Fact) bool) bool {
	return !f.atoms(func(atom Fact) bool { return !accept(atom) }, maxFlags)
}

// Zero returns x if the fact is that x is nil or empty, and otherwise nil.
func (f Fact) Zero() *Term {
	if f.Op == Equal && f.Holds && f.Args[1].IsZero() {
		return f.Args[0]
	}
	return nil
}

// Negated returns the opposite fact.
func (f Fact) Negated() Fact { return Fact{f.Term, !f.Holds} }

// Match returns the operands if the fact is that x == target, or errors.Is(x, target), for a target that is not zero.
func (f Fact) Match() (x, target *Term, ok bool) {
	isTest := f.Op == Equal || f.Op == Call && f.Model.Role == models.Is && len(f.Args) == 2
	if !f.Holds || !isTest || f.Args[1].IsZero() {
		return nil, nil, false
	}
	return f.Args[0], f.Args[1], true
}

// NonZero returns x if the fact shows that x is not nil or empty, and otherwise nil.
//
//	x != nil    errors.Is(x, io.EOF)    errors.As(x, &target)
func (f Fact) NonZero() *Term {
	if x, target, ok := f.Match(); ok && target.Op == Global && x.Kind == Error {
		return x
	}
	if f.Holds && f.Op == Call && f.Model.Role == models.As && len(f.Args) > 0 {
		return f.Args[0]
	}
	return f.Negated().Zero()
}

// IsFailure reports whether the fact shows that an error is not nil.
func (f Fact) IsFailure() bool { return f.NonZero() != nil && f.NonZero().Kind == Error }

// Ended returns the context that the fact shows to have ended, or nil.
//
//	ctx.Err() != nil    errors.Is(ctx.Err(), context.Canceled)    <-ctx.Done()
func (f Fact) Ended() *Term {
	call := f.NonZero()
	if f.Op == Receive && f.Holds {
		call = f.Args[0]
	}
	if x, target, ok := f.Match(); ok {
		if call = x; target.Op == Call {
			call = target // errors.Is(err, ctx.Err())
		}
	}
	if call == nil {
		return nil
	}
	if call = call.Plain(); call.Op != Call || len(call.Args) != 1 || call.Args[0].Role != models.Context || call.Model.Role != models.ContextError && call.Name != "Done" {
		return nil
	}
	return call.Args[0]
}

// HoldsFor reports whether a comparison of integers is sure to hold, or to fail, if the term x has a value.
//
//	code/100 == 5 // holds for 503
func (f Fact) HoldsFor(x *Term, value int) (holds, isKnown bool) {
	if f.Op != Equal && f.Op != Less {
		return false, false
	}
	a, isLeftKnown := f.Args[0].integer(x, value)
	b, isRightKnown := f.Args[1].integer(x, value)
	return f.Holds == (f.Op == Equal && a == b || f.Op == Less && a < b), isLeftKnown && isRightKnown
}

func (t *Term) integer(x *Term, value int) (n int, isKnown bool) {
	if t = t.Plain(); t.Token == token.ILLEGAL {
		if t == x {
			return value, true
		}
		n, err := strconv.Atoi(t.Value)
		return n, err == nil
	}
	a, isKnown := t.Args[0].integer(x, value)
	b, err := strconv.Atoi(t.Args[1].Value)
	switch {
	case t.Token == token.SUB:
		return a - b, isKnown && err == nil
	case t.Token == token.QUO && b != 0:
		return a / b, isKnown
	}
	return 0, false
}

// Admits returns the error whose failure is enough for the fact to hold, or nil.
//
//	err != nil || text == ""
func (f Fact) Admits() (err *Term) {
	if f.Negated().Implies(func(f Fact) bool { err = f.Zero(); return err != nil && err.Kind == Error }) {
		return err
	}
	return nil
}

// IsRemainder reports whether the fact only rules a special case out, as name != "" and ctx.Err() == nil do.
func (f Fact) IsRemainder() bool {
	return !f.Holds && (f.Op == Equal && f.Args[1].Op == Const && f.Args[0].Kind != Error || f.Op == Receive) || f.Negated().Ended() != nil
}

// Reads reports whether a simple condition is computed from an accepted term. It does not look behind an error, or into a merge.
func (f Fact) Reads(accept func(*Term) bool) bool {
	for part := range f.Parts(func(t *Term) bool { return t.Kind != Error && t.Op != Merge && t.Op != Update && t.Op != Result }) {
		if accept(part) {
			return true
		}
	}
	return false
}

// IsAboutError reports whether a simple condition tests an error, or something that is read from one.
func (f Fact) IsAboutError() bool { return f.Reads(func(t *Term) bool { return t.Kind == Error }) }

// ReadsClock reports whether a simple condition asks for the time, as time.Since(start) > limit does.
func (f Fact) ReadsClock() bool {
	return f.Op != Receive && f.Op != More && f.Reads(func(t *Term) bool { return t.Op == Call && (t.Role == models.Time || t.Role == models.Duration) })
}

// Counts reports whether a simple condition compares a counter of a loop, or is the end of its range of integers.
func (f Fact) Counts(loop *Loop) bool {
	if f.Op == More {
		return f.block == loop.Head && f.Args[0].Kind == Integer
	}
	return (f.Op == Less || f.Op == Equal) && f.Args[0].Kind == Integer && f.Reads(loop.Counts)
}
