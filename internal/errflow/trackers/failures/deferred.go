package failures

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// An Overwrite is the use by which deferred code assigns to the error result of its function, and loses what that held.
//
//	defer func() { err = f.Close() }()
//	defer func() { if err != nil { err = tx.Rollback() } }()
type Overwrite struct {
	event.InPackage
	// ByError is whether the new value is sure to be an error.
	ByError bool
}

// overwritesParam marks a function that does so through the pointer in the mark's parameter.
var overwritesParam = domain.MarkKind{Name: "overwrites an error"}

func (f function) overwrites() (marks []domain.Mark) {
	for _, s := range f.Stores {
		switch {
		case !s.IsAssignment || s.IsLocal() || !gotype.IsError(s.Into):
		case f.IsDeferred && s.Old != nil && s.Variable.Kind() == types.ResultVar:
			isOld := func(t *cond.Term) bool { return t.Variable() == s.Variable }
			if f.Variable(s.Variable, s.Node.Pos()).Has(isOld) && f.losesOld(s, func(t *cond.Term) bool { return isOld(t) || mayRead(t, s.Variable) }) {
				f.Emit(event.NewUse(s.Node, Overwrite{ByError: s.Nil == domain.NotNil}, s.Old.Origins))
			}
		case s.Names == nil && gotype.IsPointer(s.Owner.Type):
			pointer := f.Term(s.Owner.Expr)
			if f.ParamOf(pointer) != 0 && f.losesOld(s, func(t *cond.Term) bool { return t == pointer }) {
				marks = append(marks, domain.Mark{Kind: overwritesParam, Param: f.ParamOf(pointer)})
			}
		}
	}
	for _, c := range f.Calls {
		for _, m := range c.Marks(overwritesParam) {
			if i := f.ErrorIndex(); c.IsDeferred && i >= 0 && f.LocalVariable(source.Pointee(c.Argument(m.Param).Expr)) == f.Signature.Results().At(i) {
				f.Emit(event.NewUse(c.Node, Overwrite{}, f.Results[i].Origins))
			}
		}
	}
	return marks
}

// losesOld reports whether the old error goes nowhere, and a store either always runs or puts the result of a clean-up in a failure's place.
func (f function) losesOld(s *event.Store, isOld func(*cond.Term) bool) bool {
	for sink := range f.Sinks() {
		if sink.Term.Has(isOld) && (sink.Call == nil || !sink.Call.IsPredicate()) {
			return false
		}
	}
	if !slices.ContainsFunc(f.Returns, func(r *event.Return) bool { return !s.At.Block.Dominates(r.At.Block) }) {
		return true
	}
	guards, c := slices.Collect(s.At.Block.Guards()), f.CallOf(s.Term())
	isOther := func(atom cond.Fact) bool { return atom.Negated().Zero() == nil || !atom.Args[0].Has(isOld) }
	return len(guards) == 1 && !guards[0].Fact().HasAtom(isOther) && c != nil && isCleanUp(c)
}

// mayRead reports whether a term is a function literal that captures a variable, or an error in a parameter or behind a pointer.
func mayRead(t *cond.Term, v *types.Var) bool {
	lit, isLiteral := t.Node().(*ast.FuncLit)
	return isLiteral && slices.Contains(t.Block().Func.Captures(lit), v) || t.Kind == cond.Error && (t.Op == cond.Param || t.Name == "*")
}
