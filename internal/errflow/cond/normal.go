package cond

import (
	"go/ast"
	"slices"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// These constructors keep conditions in their normal form.

func boolean(value string) *Term { return &Term{Op: Const, Kind: Bool, Value: value} }

func (t *Term) isConst(value string) bool { return t.Op == Const && t.Value == value }

func not(t *Term) *Term {
	switch {
	case t.Op == Not:
		return t.Args[0]
	case t.isConst("true"):
		return boolean("false")
	case t.isConst("false"):
		return boolean("true")
	}
	return &Term{Op: Not, Kind: Bool, Args: []*Term{t}}
}

func and(a, b *Term) *Term {
	switch {
	case a.isConst("true") || b.isConst("false"):
		return b
	case b.isConst("true") || a.isConst("false"):
		return a
	}
	return &Term{Op: And, Kind: Bool, Args: []*Term{a, b}}
}

func or(a, b *Term) *Term { return not(and(not(a), not(b))) }

// choice is the value of "if test { return a }; return b".
func choice(test, a, b *Term) *Term {
	switch {
	case a.isConst("true"):
		return or(test, b)
	case b.isConst("true"):
		return or(not(test), a)
	}
	return or(and(test, a), and(not(test), b))
}

// equal makes x == y. at may be nil.
func equal(x, y *Term, at ast.Node) *Term {
	if x.Op == Const || x.Op == Global && y.Op != Const {
		x, y = y, x
	}
	switch {
	case y.isConst("true"):
		return x
	case y.isConst("false"):
		return not(x)
	case x.IsLength() && y.isConst("0"):
		x, y = x.Args[0], &Term{Op: Const, Value: `""`}
	}
	return &Term{Op: Equal, Kind: Bool, Args: []*Term{x, y}, node: at}
}

func less(x, y *Term) *Term {
	switch {
	case x.isConst("0") && y.IsLength():
		return not(equal(y, x, nil))
	case x.IsLength() && y.isConst("1"):
		return equal(x, &Term{Op: Const, Value: "0"}, nil)
	}
	return &Term{Op: Less, Kind: Bool, Args: []*Term{x, y}}
}

// IsLength reports whether the term is len(x).
func (t *Term) IsLength() bool { return t.Op == Call && t.Name == "len" && len(t.Args) == 1 }

// maxFormula bounds the blocks of a predicate, and the terms of its formula.
const maxFormula = 48

func init() { codec.Register(new(Term)) }

// Formula returns the result of a predicate in terms of its parameters, for [domain.Summary].
// It is nil for any other function, and for one that has a loop or is too large.
func (f *Func) Formula() *Term {
	results := f.Signature.Results()
	if results.Len() != 1 || new(Term).typed(results.At(0).Type()).Kind != Bool || len(f.Blocks) > maxFormula {
		return nil
	}
	values := make([]*Term, len(f.Blocks))
	for i, b := range slices.Backward(f.Blocks) {
		values[i] = boolean("false")
		if stmt := b.Return(); stmt != nil {
			values[i] = f.Returned(stmt, 0)
		}
		for j, e := range slices.Backward(b.Succs) {
			switch next := values[e.To.Index]; {
			case next == nil:
				return nil
			case j == len(b.Succs)-1:
				values[i] = next
			default:
				values[i] = choice(e.Condition(), next, values[i])
			}
		}
	}
	budget := maxFormula
	if formula := f.portable(values[0], &budget); budget >= 0 {
		return formula
	}
	return nil
}

// portable copies a term without its syntax, and takes one from the budget for each part. What a literal captures stays as it is.
func (f *Func) portable(t *Term, budget *int) *Term {
	if f.Outer != nil && (t.block != nil && t.block.Func != f || t.Op == Param && !source.Within(t.variable.Pos(), f.Syntax)) {
		return t
	}
	p := &Term{Op: t.Op, Name: t.Name, Value: t.Value, Index: t.Index, Token: t.Token, Kind: t.Kind, Role: t.Role, Model: t.Model}
	switch *budget--; {
	case t.Op == Param && slices.Contains(gotype.Parameters(f.Signature), t.variable):
		p.Op = Argument
	case *budget < 0 || slices.Contains([]Op{Param, Merge, Closure, Element}, t.Op):
		p.Op = Opaque
	default:
		for _, arg := range t.Args {
			p.Args = append(p.Args, f.portable(arg, budget))
		}
	}
	return p
}

// applied returns a formula with the operands of a call in the place of its parameters.
func (t *Term) applied(operands []*Term) *Term {
	if t.Op == Argument && t.Index < len(operands) {
		return operands[t.Index]
	}
	if t.block != nil || t.variable != nil {
		return t // it is captured
	}
	instance := *t
	instance.Args = nil
	for _, arg := range t.Args {
		instance.Args = append(instance.Args, arg.applied(operands))
	}
	if t.Op == Equal {
		return equal(instance.Args[0], instance.Args[1], nil)
	}
	return &instance
}
