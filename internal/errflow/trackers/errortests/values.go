package errortests

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// The details of the uses that make an error of something that is unfit.
type (
	// A NilCause wraps an error that is nil, or with MayBeSet one that has not been checked and that is then returned.
	NilCause struct {
		event.InPackage
		// Constructor is as the call spells it. PassesNilOn is whether it returns nil for a nil cause.
		Constructor           string
		PassesNilOn, MayBeSet bool
	}
	// A Literal returns a status error that is written as a literal. That is its one origin.
	Literal struct{ event.InPackage }
	// A Conversion makes an error of a pointer to a status error that is not known to be set.
	Conversion struct {
		event.InPackage
		// OfParameter is whether it is status.Convert of a parameter, which is there to be nil at times.
		OfParameter bool
	}
)

func (t tracker) noteCauses(f *event.Function, built *event.Construction) {
	for _, p := range built.Operands {
		if !p.Wrapped || p.Expr == nil || p.Value.Nil != domain.MaybeNil || !gotype.IsError(p.Type) {
			continue
		}
		cause, made := f.Term(p.Expr), f.Term(built.Call)
		detail := NilCause{Constructor: built.Name, PassesNilOn: made.Model.Role == models.Annotate, MayBeSet: len(p.Value.Origins) > 0}
		switch {
		case len(p.Verbs) == 0 && !detail.PassesNilOn:
		case detail.MayBeSet && !detail.PassesNilOn && isReturnedUnchecked(f, made, cause),
			!detail.MayBeSet && !slices.Contains([]cond.Op{cond.Shared, cond.Field, cond.Captured, cond.Index}, cause.Op) && t.LocalVariable(p.Expr) != nil && !isFilled(cause):
			t.Emit(event.NewUse(p.Expr, detail, nil))
		}
	}
}

// isFilled reports whether other code has had the address of a variable.
func isFilled(t *cond.Term) bool {
	return slices.ContainsFunc(t.Choices(), func(t *cond.Term) bool { return t.Op == cond.Filled })
}

// isReturnedUnchecked recognises
//
//	text, err := generate()
//	return text, fmt.Errorf("generate: %w", err)
func isReturnedUnchecked(f *event.Function, made, cause *cond.Term) bool {
	call, index := f.CallOf(cause), f.ErrorIndex()
	// ctx.Err() and the like are called once something has ended, and ListenAndServe never returns nil.
	if call == nil || call.PlainName() == models.StreamErrorMethod || guess.AlwaysFails(call.PlainName()) || index < 0 || cause.Op == cond.Shared ||
		slices.ContainsFunc(call.Args, func(x source.Operand) bool { return gotype.HoldsErrors(x.Type) }) {
		return false
	}
	stmt := made.Block().Return()
	if stmt == nil || f.Returned(stmt, index) != made {
		return false
	}
	between := made.Block().Since(cause.Block())
	for _, e := range cond.TestsIn(between) {
		if !between[e.To] || e.Condition().DependsOn(cause) {
			return false
		}
	}
	for i := range index {
		if f.Returned(stmt, i).DependsOn(cause.Callee()) {
			return true
		}
	}
	// Where the function has a success, a call that gives only an error may be there to tell what has gone wrong.
	return !slices.ContainsFunc(f.Returns, func(r *event.Return) bool { return r.Results[index].Nil != domain.NotNil })
}

// noteLiterals looks at a result. A literal that is only the target of a decoder does not count:
//
//	e := &status.Error{}
//	json.Unmarshal(body, e)
func (t tracker) noteLiterals(f *event.Function, result source.Operand) {
	for _, o := range result.Origins {
		lit, ok := source.LocalNode(o).(*ast.CompositeLit)
		if !ok || len(o.Matches) > 0 || !models.HasRole(t.Info.TypeOf(lit), models.StatusError) || f.BlockAt(lit.Pos()) == nil {
			continue
		}
		if !slices.ContainsFunc(f.Calls, func(c *event.Call) bool {
			return c.Model.Has(models.Parses) && f.Term(c.Node).DependsOn(f.Term(lit))
		}) {
			t.Emit(event.NewUse(lit, Literal{}, []*domain.Origin{o}))
		}
	}
}

// noteConversion is told that x becomes a value of a type.
func (t tracker) noteConversion(f *event.Function, x source.Operand, into types.Type) {
	if x.Nil == domain.NotNil || x.Expr == nil || !gotype.IsPointer(x.Type) || !x.Is(models.StatusError) || into == nil || !types.IsInterface(into) || !gotype.IsError(into) {
		return
	}
	term := f.Term(x.Expr)
	// A result's FinishReason or Status says whether its Error is set.
	isVerdict := func(other *cond.Term) bool {
		return other.Op == cond.Field && (other.Name == "FinishReason" || other.Name == "Status") && other.Args[0].Is(term.Args[0])
	}
	for e := range f.BlockAt(x.Expr.Pos()).Guards() {
		if term.Op == cond.Field && e.Condition().Has(isVerdict) {
			return
		}
	}
	isConverted := term.Model.Role == models.Convert
	if !isConverted || !f.BlockAt(x.Expr.Pos()).IsNonZero(term.Args[0]) {
		t.Emit(event.NewUse(x.Expr, Conversion{OfParameter: isConverted && term.Args[0].Op == cond.Param}, nil))
	}
}
