package interpreter

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// A subject is what a switch examines or a loop ranges over.
type subject struct {
	source.Operand
	// match is the use of a switch on text, which gathers the phrases of all its clauses.
	match *event.Use
}

// branches are the value of a condition and the envs on either side of it.
type branches struct {
	*domain.Value
	onTrue, onFalse *domain.Env
}

// test evaluates the test of a block, and returns the env for each successor.
func (in *Interpreter) test(b *cond.Block) []*domain.Env {
	var split branches
	switch test := b.Test.(type) {
	case *ast.SelectStmt:
		in.split(domain.Unfollowed)
		in.NoteTest(domain.Unfollowed)
		return slices.Repeat([]*domain.Env{in.Env}, len(b.Succs))
	case *ast.RangeStmt:
		split = in.rangePass(test, in.run.subjects[b.Subject].Operand)
	case *ast.CaseClause:
		split = in.clause(b, test)
	case ast.Expr:
		split = in.condition(test)
	}
	in.NoteTest(split.Value)
	return []*domain.Env{split.onTrue, split.onFalse}
}

// condition evaluates a boolean expression, each operand of && and || under what precedes it.
func (in *Interpreter) condition(expr ast.Expr) branches {
	defer in.within(expr)()
	switch expr := ast.Unparen(expr).(type) {
	case *ast.UnaryExpr:
		if expr.Op == token.NOT {
			return in.condition(expr.X).negated()
		}
	case *ast.BinaryExpr:
		right := func() branches { return in.condition(expr.Y) }
		switch expr.Op {
		case token.LAND:
			return in.and(in.condition(expr.X), right)
		case token.LOR:
			return in.or(in.condition(expr.X), right)
		}
	}
	return in.split(in.eval(expr))
}

// within notes that a condition is being evaluated, until the result is called.
func (in *Interpreter) within(condition ast.Node) (done func()) {
	outer := in.lib.Condition
	in.lib.Condition = cmp.Or(outer, condition)
	return func() { in.lib.Condition = outer }
}

func (in *Interpreter) and(left branches, evaluate func() branches) branches {
	in.Env = left.onTrue
	right := evaluate()
	both := &domain.Value{Inputs: left.Inputs | right.Inputs, Probe: domain.Conjunction(left.Probe, right.Probe)}
	return branches{both, right.onTrue, domain.JoinEnvs(left.onFalse, right.onFalse)}
}

func (in *Interpreter) or(left branches, evaluate func() branches) branches {
	return in.and(left.negated(), func() branches { return evaluate().negated() }).negated()
}

func (b branches) negated() branches {
	return branches{&domain.Value{Inputs: b.Inputs, Probe: b.Probe.Negated()}, b.onFalse, b.onTrue}
}

func (in *Interpreter) split(v *domain.Value) branches {
	if v.Const != "" {
		v = &domain.Value{Inputs: v.Inputs}
	}
	in.run.tested |= v.Inputs
	in.Draft.Impure = in.Draft.Impure || v.Inputs&domain.Outside != 0
	before := in.Env
	in.Assume(v.Probe, domain.True)
	b := branches{Value: v, onTrue: in.Env}
	in.Env = before
	in.Assume(v.Probe, domain.False)
	b.onFalse, in.Env = in.Env, before
	return b
}

// clause evaluates the list of a clause of a switch.
func (in *Interpreter) clause(b *cond.Block, clause *ast.CaseClause) branches {
	defer in.within(clause)()
	x := in.run.subjects[b.Subject]
	var asserted *domain.Value
	option := func(expr ast.Expr) branches {
		switch {
		case x == nil:
			return in.condition(expr)
		case b.TypeSwitch != nil && !in.Info.Types[expr].IsNil():
			var ok *domain.Value
			asserted, ok = in.assertion(expr, x.Operand, expr)
			return in.split(ok)
		}
		y := in.operandOf(expr)
		in.noteOption(x, y)
		return in.split(in.lib.Compare(expr, token.EQL, x.Operand, y))
	}
	split := option(clause.List[0])
	for _, expr := range clause.List[1:] {
		split = in.or(split, func() branches { return option(expr) })
	}
	if b.TypeSwitch == nil {
		return split
	}
	if len(clause.List) > 1 {
		asserted = nil
	}
	split.onTrue = in.bindClause(split.onTrue, clause, asserted, x.Operand)
	for _, other := range b.TypeSwitch.Body.List {
		if other := other.(*ast.CaseClause); other.List == nil {
			split.onFalse = in.bindClause(split.onFalse, other, nil, x.Operand)
		}
	}
	return split
}

// bindClause returns an env in which the variable of a type switch's clause has the value v, or else that of the subject.
func (in *Interpreter) bindClause(env *domain.Env, clause *ast.CaseClause, v *domain.Value, x source.Operand) *domain.Env {
	in.Env = env
	if variable, ok := in.Info.Implicits[clause].(*types.Var); ok {
		if ref, ok := in.RefTo(x.Expr); ok {
			x.Value = in.Read(ref)
		}
		in.Bind(variable, cmp.Or(v, in.stored(x)), clause.Pos())
	}
	return in.Env
}

// noteOption records that a switch compares text with one more option.
func (in *Interpreter) noteOption(x *subject, option source.Operand) {
	if !gotype.IsText(x.Type) || option.Const == `""` {
		return
	}
	if x.match == nil {
		x.match = event.NewUse(x.Expr, domain.Match{}, x.Texts)
		x.match.Condition = x.Expr
		in.events.Emit(x.match)
	}
	x.match.AddPhrases(option.Value)
}

// rangePass gives the variables of a loop over x their next values.
func (in *Interpreter) rangePass(stmt *ast.RangeStmt, x source.Operand) branches {
	split := branches{Value: &domain.Value{Inputs: x.Inputs}, onFalse: in.Env}
	in.events.Receives = append(in.events.Receives, &event.Receive{At: in.Point, Node: stmt, From: x})
	for i, variable := range []ast.Expr{stmt.Key, stmt.Value} {
		t := in.Info.TypeOf(variable)
		if t == nil {
			continue
		}
		v := in.received(stmt, t, in.element(stmt.X, x, t))
		switch {
		case !gotype.IsError(t):
		case i == 0 && gotype.IsMap(x.Type):
			v = in.Wires.UnknownValue(t, variable, types.ExprString(variable)) // the origins of a map are those of its values
		case gotype.Signature(x.Type) != nil:
			v = in.attempt(stmt, i, v.WithNilness(domain.MaybeNil))
		}
		in.assign(variable, source.Operand{Value: v})
	}
	split.onTrue = in.Env
	return split
}
