// Package errortests finds the tests of errors and of statuses, and the errors that are nil where they should not be.
package errortests

import (
	"cmp"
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

// A Test is the use that asks what an error or a status is. Its origins are those of what is tested.
type Test struct {
	event.InPackage
	event.Test
	// MayBeWrapped is whether X is any error, and no link of a chain that the code walks itself.
	MayBeWrapped bool
	// IsFixed and IsTargetFixed are whether X and the target are package-level variables.
	IsFixed, IsTargetFixed bool
	// NewTarget is the target if that is a status error or a sentinel which the function makes for this test alone, and otherwise nil.
	NewTarget ast.Expr
	// NameType is set if X is the name of a status, and the target a literal.
	NameType *types.Named
}

// Track makes the tracker.
func Track(c event.Context) event.Tracker { return tracker{Context: c} }

type tracker struct {
	event.Base
	event.Context
}

func (t tracker) Tested(test event.Test) {
	here, nameType := t.Here(), t.statusNameType(test)
	if nameType == nil && !test.X.IsError() {
		return
	}
	x, target := here.Term(test.X.Expr), here.Term(test.Target.Expr)
	// errors.Is and errors.As call these methods on each error in the chain.
	isLink := here.Signature.Recv() != nil && (t.Declaration().Name == "Is" || t.Declaration().Name == "As") ||
		x.Op == cond.Merge && slices.ContainsFunc(x.Choices(), func(t *cond.Term) bool { return t.Name == "Unwrap" })
	var newTarget ast.Expr
	if made := here.Source(test.Target.Expr); isNew(target) && target.Node() == cmp.Or(source.Pointee(made), made) {
		newTarget = made
	}
	t.Emit(event.NewUse(test.Node, Test{
		Test: test, MayBeWrapped: test.X.IsError() && types.IsInterface(test.X.Type) && x.Op != cond.Global && !isLink,
		IsFixed: x.Op == cond.Global, IsTargetFixed: target.Op == cond.Global, NewTarget: newTarget, NameType: nameType,
	}, test.X.Origins))
}

func isNew(t *cond.Term) bool {
	makers := []models.Role{models.Subtype, models.NewSentinel, models.Errorf, models.PublicErrorf, models.NewError, models.NewPublicError}
	return t.Block() != nil && (t.Op == cond.Literal && t.Role == models.StatusError || slices.Contains(makers, t.Model.Role))
}

// statusNameType returns the type of the status that is compared with a literal, or nil.
func (t tracker) statusNameType(test event.Test) *types.Named {
	if len(test.Target.Phrases) != 1 || test.Target.Const == "" || test.X.Const != "" || t.Here().Term(test.Target.Expr).Name != "" {
		return nil
	}
	of := test.X.Type
	if conversion, ok := t.Here().Source(test.X.Expr).(*ast.CallExpr); ok && t.Info.Types[conversion.Fun].IsType() {
		of = t.Info.TypeOf(conversion.Args[0]) // string(e.Status)
	}
	if !models.HasRole(of, models.StatusName) {
		return nil
	}
	return gotype.Named(of)
}

func (t tracker) Ended(f *event.Function) []domain.Mark {
	for e := range f.Tests() {
		if e.Index == 0 {
			t.noteOrder(f, e.From, e.Fact(), e.Node())
		}
	}
	for _, r := range f.Returns {
		for i, x := range r.Results {
			if x.Probe != nil {
				t.noteOrder(f, r.At.Block, cond.Fact{Term: r.Term(i), Holds: true}, r.Stmt)
			}
			t.noteLiterals(f, x)
			t.noteConversion(f, x, f.Signature.Results().At(i).Type())
		}
	}
	for _, s := range f.Stores {
		if s.IsAssignment || s.Owner.Type == nil {
			t.noteConversion(f, s.Operand, s.Into)
		}
	}
	for _, u := range f.Uses {
		if _, builds := u.Detail.(domain.Flatten); builds && u.Construction != nil {
			t.noteCauses(f, u.Construction)
		}
	}
	return nil
}

// A Preempted is the use that tests for a subtype where its parent has been ruled out. Its one mark is the earlier test.
type Preempted struct {
	event.InPackage
	Subtype, Parent string
}

// noteOrder looks at the calls of errors.Is in a condition of a block. One in a flag or a predicate counts only if a branch depends on it.
func (t tracker) noteOrder(f *event.Function, b *cond.Block, condition cond.Fact, at ast.Node) {
	for later := range condition.Atoms() {
		if later.Op != cond.Call || later.Model.Role != models.Is {
			continue
		}
		isLater := func(f cond.Fact) bool { return f.Term == later.Term && f.Holds }
		isNeeded := at == b.Test && (condition.Implies(isLater) || condition.Negated().Implies(isLater))
		if !isNeeded && (later.Node() == nil || !source.Within(later.Node().Pos(), at)) {
			continue
		}
		for e := range b.Guards() {
			if mayChange(later.Args[0]) && slices.ContainsFunc(f.In(b.Since(e.To)).Calls, func(c *event.Call) bool { return !c.IsPredicate() }) {
				break
			}
			var subtype, parent *domain.Origin
			var earlier ast.Node
			if e.Fact().Implies(func(f cond.Fact) bool {
				if f.Holds || f.Op != cond.Call || f.Model.Role != models.Is || !f.Args[0].Is(later.Args[0]) {
					return false
				}
				subtype, parent, earlier = t.sentinelOf(later.Args[1]), t.sentinelOf(f.Args[1]), cmp.Or(f.Node(), e.Node())
				return subtype != nil && parent != nil && subtype.IsSubtypeOf(parent)
			}) {
				detail := Preempted{Subtype: t.spell(subtype), Parent: t.spell(parent)}
				t.Emit(event.MarkedUse(cmp.Or(later.Node(), at), detail, domain.Mark{Step: t.Step(earlier, "this also matches the subtype")}))
				break
			}
		}
	}
}

// mayChange reports whether a call may change what a term was read from.
func mayChange(t *cond.Term) bool {
	return slices.Contains([]cond.Op{cond.Shared, cond.Field, cond.Index, cond.Global}, t.Op)
}

func (t tracker) sentinelOf(target *cond.Term) *domain.Origin {
	if target.Op != cond.Global {
		return nil
	}
	return cmp.Or(t.Global(target.Value), domain.Nothing).AsSentinel()
}

func (t tracker) spell(sentinel *domain.Origin) string {
	if sentinel.Sentinel.PackagePath == t.Types.Path() {
		return sentinel.Sentinel.Name
	}
	return sentinel.Sentinel.String()
}
