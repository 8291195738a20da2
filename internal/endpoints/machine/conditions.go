package machine

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// test evaluates a comparison, with a state for each result if that tells something of an operand.
func (f *frame) test(s *state, instr *ssa.BinOp, x, y Value) []*state {
	subject, other := instr.X, y
	pass, fail := x.Partition(func(a *Atom) Verdict { return f.compareAll(instr.Op, Value{a}, y) })
	if _, isConstant := instr.X.(*ssa.Const); isConstant || len(y) > len(x) {
		subject, other = instr.Y, x
		pass, fail = y.Partition(func(b *Atom) Verdict { return f.compareAll(instr.Op, x, Value{b}) })
	}
	if pass == nil || fail == nil {
		if gotype.IsError(subject.Type()) {
			f.narrow(s, subject, f.get(s, subject))
		}
		return []*state{f.set(s, instr, f.Bool(pass != nil))}
	}
	if instr.Op != token.EQL && instr.Op != token.NEQ {
		f.forgetCounter(s, instr.X, y)
		f.forgetCounter(s, instr.Y, x)
	}
	if slices.Equal(other, f.Nil()) && (gotype.IsError(subject.Type()) || !slices.Equal(pass, fail)) && gotype.IsNilable(subject.Type()) {
		if pass, fail = f.Nil(), f.notNil(f.get(s, subject)); instr.Op == token.NEQ {
			pass, fail = fail, pass
		}
	}
	if !slices.Equal(pass, fail) {
		return []*state{f.set(f.narrow(s.fork(), subject, pass), instr, f.Bool(true)), f.set(f.narrow(s, subject, fail), instr, f.Bool(false))}
	}
	return []*state{f.set(s, instr, f.Unknown(f.SourceOf(x, y)))}
}

// forgetCounter keeps a loop whose end is not known from being counted through.
func (f *frame) forgetCounter(s *state, operand ssa.Value, end Value) {
	_, isPhi := operand.(*ssa.Phi)
	_, isSum := operand.(*ssa.BinOp)
	if v := f.get(s, operand); (isPhi || isSum) && len(v) == 1 && v[0].Kind == Int {
		f.set(s, operand, f.Unknown(f.SourceOf(end)))
	}
}

// assert evaluates x.(T). One that would panic is taken not to be reached.
func (f *frame) assert(s *state, instr *ssa.TypeAssert) (next []*state) {
	pass, fail := f.get(s, instr.X).Partition(func(a *Atom) Verdict { return f.HasType(a, instr.AssertedType) })
	asserted := f.Unbox(pass, instr.AssertedType)
	if !instr.CommaOk {
		return []*state{f.set(s, instr, f.usable(asserted))}
	}
	if pass != nil {
		next = append(next, f.set(f.narrow(s.fork(), instr.X, pass), instr, f.New(Traits{Kind: Struct}, asserted, f.Bool(true))))
	}
	if fail != nil {
		next = append(next, f.set(f.narrow(s, instr.X, fail), instr, f.New(Traits{Kind: Struct}, f.zero(instr.AssertedType), f.Bool(false))))
	}
	return next
}
