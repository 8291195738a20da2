// Package servererrors finds the failures that a handler answers with a constant 500.
//
//	if err != nil {
//		http.Error(w, "sorry", http.StatusInternalServerError)
//	}
package servererrors

import (
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// Answer is the use that answers its origins with 500.
type Answer struct{}

func (Answer) Note() string               { return "it is answered with 500 here" }
func (Answer) IsAlike(domain.Detail) bool { return true }

func init() { codec.Register(Answer{}) }

// Relayed tags a status that Genkit or a provider has picked, and that says nothing of the program's own client.
var Relayed = domain.TagKind{Name: "relayed"}

// These mark a helper that always answers 500, and one that answers with the code in the mark's parameter.
var (
	answers500 = domain.MarkKind{Name: "answers 500"}
	takesCode  = domain.MarkKind{Name: "takes an HTTP code"}
)

// Track makes the tracker.
func Track(c event.Context) event.Tracker { return tracker{Context: c, kinds: map[*cond.Func]int{}} }

type tracker struct {
	event.Base
	event.Context
	// kinds holds the parameter that a function takes the kind of its error from.
	kinds map[*cond.Func]int
}

func (t tracker) Built(e event.NewError) *domain.Value {
	e.Value = t.pickInLiteral(e)
	if !domain.HasKind(e.Value.Origins, domain.Classified) || !t.relays() {
		return e.Value
	}
	return e.Value.WithOrigins(domain.ChangeOrigins(e.Value.Origins, func(o *domain.Origin) {
		if source.LocalNode(o) == e.At {
			o.AddTag(domain.Tag{Kind: Relayed})
		}
	}))
}

// relays reports whether the code at hand is Genkit's, or has examined the answer of another server.
func (t tracker) relays() bool {
	return models.IsFramework(t.Types) || slices.ContainsFunc(t.Here().Tested(), func(v *domain.Value) bool {
		return slices.ContainsFunc(v.Origins, func(o *domain.Origin) bool { return o.HasHTTPCode() || o.AtRunTime })
	})
}

func (t tracker) Ended(f *event.Function) (marks []domain.Mark) {
	if param := t.kinds[f.Func]; param > f.Base {
		marks = append(marks, domain.Mark{Kind: takesKind, Param: param})
	}
	if f.Signature.Recv() != nil && t.Declaration().Name == "As" {
		given := domain.Filter(f.Stores, func(s *event.Store) bool {
			return s.IsAssignment && !s.IsLocal() && models.HasRole(s.Into, models.StatusError)
		})
		if len(given) == 1 && len(given[0].Origins) == 1 && given[0].Origins[0].Made == domain.Classified && !given[0].Origins[0].IsPlaceholder() {
			marks = append(marks, domain.Mark{Kind: domain.PassesForStatus, Classes: given[0].Classes()})
		}
	}
	for _, c := range f.Calls {
		code, is500 := codeOf(c)
		if code.Expr != nil && f.ParamOf(f.Term(code.Expr)) != 0 {
			marks = append(marks, domain.Mark{Kind: takesCode, Param: f.ParamOf(f.Term(code.Expr))})
		}
		if !is500 {
			continue
		}
		failures := failuresAt(c.At)
		t.Emit(event.NewUse(c.Node, Answer{}, failures))
		if len(failures) == 0 && !slices.ContainsFunc(f.Returns, func(r *event.Return) bool { return !c.At.Block.Dominates(r.At.Block) }) {
			marks = append(marks, domain.Mark{Kind: answers500})
		}
	}
	if f.IsHandler {
		for e, failed := range f.Failures() {
			t.Emit(event.NewUse(e.Node(), domain.Answer{Function: t.Declaration().Name}, failed.Origins))
		}
	}
	return marks
}

// codeOf returns the argument that a call answers with, which may have no value, and whether the answer is 500.
func codeOf(c *event.Call) (code source.Operand, is500 bool) {
	index := -1
	if c.Summary != nil {
		if marks := domain.MarksOf(c.Summary.Marks, takesCode); len(marks) > 0 {
			index = marks[0].Param - c.Summary.Base - 1
		}
		is500 = domain.HasMark(c.Summary.Marks, answers500)
	} else if c.Model.Has(models.TakesCode) {
		index = slices.IndexFunc(c.Operands(), func(x source.Operand) bool { return gotype.IsBasic(x.Type, types.IsInteger) })
	}
	if index < 0 || index >= len(c.Operands()) {
		return code, is500 || c.Model.Has(models.Answers500)
	}
	code = c.Operands()[index]
	return code, code.Const == "500"
}

// failuresAt returns the errors that the code at a point deals with.
func failuresAt(p state.Point) (origins []*domain.Origin) {
	tested := p.Tested()
	if failed := state.FirstFailed(tested); failed != nil {
		return failed.Origins
	}
	isOther := func(e *cond.Edge) bool { return !e.Fact().Implies(cond.Fact.IsRemainder) }
	if len(tested) == 0 && slices.ContainsFunc(p.Block.Causes(), isOther) {
		return nil
	}
	for _, v := range p.ErrorArguments() {
		origins = append(origins, v.Origins...)
	}
	return origins
}
