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
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// This file tells whether a failure leaves a result empty, and whether the code provides for that.

// succeeds reports whether the function can end well, and no return tells of the failure or gives a default.
func (a aftermath) succeeds() (ok bool) {
	index := a.ErrorIndex()
	for _, r := range a.events.Returns {
		if index >= 0 && r.Results[index].Nil == domain.NotNil {
			if a.isOwn(r.At.Block) {
				return false
			}
			continue
		}
		for i := range r.Results {
			isChosen := !a.isEmpty(r.Term(i)) && (!r.Term(i).IsMadeFrom(a.of) || isLabelled(r.Term(i)))
			if a.isOwn(r.At.Block) && (a.hasOwnFlag(r) || isChosen && !a.onlyEchoes(r, i)) {
				return false
			}
		}
		ok = true
	}
	return ok
}

// isEmpty reports whether a term is zero, or a collection or a struct with nothing in it.
func (a aftermath) isEmpty(t *cond.Term) bool {
	switch t = t.Plain(); t.Op {
	case cond.Literal, cond.Member:
		return !slices.ContainsFunc(t.Args, func(part *cond.Term) bool { return !a.isEmpty(part) })
	case cond.Call:
		return t.Name == "make" || t.Name == "new" && len(t.Args) == 1 && t.Args[0].Op != cond.Const
	}
	return t.IsZero()
}

// onlyEchoes reports whether each field of a result is empty, or is what a success has there too.
func (a aftermath) onlyEchoes(r *event.Return, i int) bool {
	isEchoed := func(member *cond.Term) bool {
		return slices.ContainsFunc(a.Returns, func(other *event.Return) bool {
			given := memberOf(other.Term(i), member.Name)
			return !a.blocks[other.At.Block] && given != nil && given.Is(member.Args[0])
		})
	}
	result := r.Term(i).Plain()
	return result.Op == cond.Literal && !slices.ContainsFunc(result.Args, func(member *cond.Term) bool {
		return !a.isEmpty(member) && (member.Op != cond.Member || !isEchoed(member))
	})
}

// memberOf returns what a literal has in a field, or nil.
func memberOf(literal *cond.Term, name string) *cond.Term {
	for _, member := range literal.Plain().Args {
		if member.Op == cond.Member && member.Name == name {
			return member.Args[0]
		}
	}
	return nil
}

// isSilent reports whether the function sends its result itself, and after the failure sends nothing.
// That is no success, but for a handler of HTTP: it then answers 200.
func (a aftermath) isSilent() bool {
	isUpgrade := func(c *event.Call) bool {
		return c.Summary == nil && takesExchange(c) && c.Takes(models.Request) && len(c.Results) == 2
	}
	answersHTTP := slices.ContainsFunc(gotype.Parameters(a.Signature), func(param *types.Var) bool {
		return models.IsResponseWriter(param.Type()) || models.HasRole(param.Type(), models.Exchange)
	})
	if a.Signature.Results().Len() > min(a.ErrorIndex()+1, 1) || answersHTTP && !slices.ContainsFunc(a.Calls, isUpgrade) {
		return false
	}
	isSkipped := func(b *cond.Block, t *cond.Term) bool { return b != nil && !a.blocks[b] && t.IsMadeFrom(a.of) }
	return slices.ContainsFunc(a.Uses, func(u *event.Use) bool {
		_, sends := u.Detail.(domain.Send)
		call, isCall := u.Node.(*ast.CallExpr)
		return sends && isCall && isSkipped(a.BlockAt(call.Pos()), a.Term(call))
	}) || slices.ContainsFunc(a.Stores, func(s *event.Store) bool {
		return s.Owner.Value != nil && s.Owner.Type != nil && gotype.IsChannel(s.Owner.Type) && isSkipped(s.At.Block, s.Term())
	})
}

// hasDefault reports whether a success adds its result to another value, or puts it in that one's place:
//
//	title := "Untitled"
//	if text, err := generate(); err == nil {
//		title = text
func (a aftermath) hasDefault() bool {
	if c := a.CallOf(a.err); decodes(c) {
		target := a.Term(c.Node).Plain().Args
		return slices.ContainsFunc(target[len(target)-1].Choices(), a.isDefault)
	}
	return slices.ContainsFunc(a.Stores, func(s *event.Store) bool {
		if !s.IsAssignment || s.IsLocal() && s.Old == nil || a.blocks[s.At.Block] || !s.Term().IsMadeFrom(a.of) {
			return false
		}
		return slices.ContainsFunc(a.Term(s.Node).Choices(), a.isDefault)
	})
}

// isDefault reports whether something that the result overwrites is a value in its own right.
func (a aftermath) isDefault(old *cond.Term) bool {
	switch old = old.Plain(); {
	case old.Op == cond.Field && old.Args[0].Plain().Op == cond.Literal:
		return memberOf(old.Args[0], old.Name) != nil && !a.isEmpty(memberOf(old.Args[0], old.Name))
	case old.Op == cond.Field || old.Op == cond.Index:
		call, isCall := a.of.(*ast.CallExpr)
		return isCall && (a.Term(call).Has(old.Is) || slices.ContainsFunc(a.Term(call).Plain().Args, old.Args[0].Is)) // it is rewritten
	}
	return !a.isEmpty(old) && !old.IsMadeFrom(a.of)
}

// isSaved reports whether the result goes into a record that the function saves and returns. Saving it is then the job.
func (a aftermath) isSaved() bool {
	return slices.ContainsFunc(a.events.Calls, func(c *event.Call) bool {
		return c.ErrorIndex() >= 0 && c.Takes(models.Context) && slices.ContainsFunc(c.Args, func(x source.Operand) bool {
			return wiring.CarrierOf(x.Type) != nil && gotype.Element(x.Type) == nil && c.Node != a.of && a.Term(x.Expr).IsMadeFrom(a.of) && slices.ContainsFunc(a.Returns, func(r *event.Return) bool {
				return len(r.Results) > 0 && r.Term(0).Has(a.Term(x.Expr).Is)
			})
		})
	})
}

// isChecked reports whether the function goes on to ask if it has a result, or reads a flag or a count that a success sets.
func (a aftermath) isChecked() bool {
	start := a.BlockAt(a.of.Pos())
	followsSuccess := func(t *cond.Term) bool { return t.Block() != nil && !a.blocks[t.Block()] && start.Dominates(t.Block()) }
	isTally := func(t *cond.Term) bool {
		return t.Op == cond.Merge && (t.Kind == cond.Bool || t.Kind == cond.Integer) && slices.ContainsFunc(t.Choices(), followsSuccess)
	}
	return slices.ContainsFunc(cond.TestsIn(a.blocks), func(e *cond.Edge) bool {
		return (a.edge == nil || e.From != a.edge.From) && (e.Checks(a.of) || e.Fact().Reads(isTally))
	}) || slices.ContainsFunc(a.events.Calls, func(c *event.Call) bool {
		return slices.ContainsFunc(checkedOperands(c), func(x source.Operand) bool { return x.Expr != nil && a.Term(x.Expr).IsMadeFrom(a.of) })
	})
}

// checksParam marks a function that has code of its own for the case that the parameter in the mark's Param is empty.
var checksParam = domain.MarkKind{Name: "asks whether a parameter is empty"}

func checkedOperands(c *event.Call) (checked []source.Operand) {
	if c.Func != nil && models.PicksNonZero(c.Func) {
		return c.Args
	}
	for _, m := range c.Marks(checksParam) {
		if c.Summary != nil && (c.Func == nil || !models.IsFramework(c.Func.Pkg())) {
			checked = append(checked, c.Argument(m.Param))
		}
	}
	return checked
}

func (f function) checkingMarks() (marks []domain.Mark) {
	var checked domain.Params
	for e := range f.Tests() {
		for atom := range e.Fact().Atoms() {
			if x := atom.Zero(); x != nil && x.Kind == cond.Other && x.Role == models.NoTypeRole && e.Guards(e.To) {
				for part := range x.Parts(func(t *cond.Term) bool { return t.Op != cond.Result }) {
					checked |= domain.ParamSet(f.ParamOf(part))
				}
			}
		}
	}
	for param := f.Frame.Base + 1; param <= f.Frame.Base+f.Count; param++ {
		if checked.Has(param) {
			marks = append(marks, domain.Mark{Kind: checksParam, Param: param})
		}
	}
	return marks
}
