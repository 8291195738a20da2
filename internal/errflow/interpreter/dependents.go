package interpreter

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
)

// This file lets a test of an error bear on the variables that were set before it.
//
//	message, code := err.Error(), 500
//	if errors.Is(err, ErrMissing) {
//		code = 404 // code now tells what err is
//	}
//	if code == 500 {
//		message = "sorry" // message is left with the text of ErrMissing alone
//	}

// maxDependents bounds the variables that a test bears on. They are the ones that were set last.
const maxDependents = 8

// noteDependent notes that a variable holds an HTTP code or the text of an error.
func (in *Interpreter) noteDependent(cell domain.Cell) {
	if !slices.Contains(in.dependents, cell) {
		in.dependents = append(in.dependents[max(0, len(in.dependents)+1-maxDependents):], cell)
	}
}

func holdsErrorText(v *domain.Value) bool {
	return slices.ContainsFunc(v.Texts, (*domain.Origin).IsError) ||
		slices.ContainsFunc(v.Fields, func(f domain.Field) bool { return holdsErrorText(f.Value) })
}

// ChangeTexts applies change to the errors whose text the variables hold, and drops those that become nil.
func (in *Interpreter) ChangeTexts(change func(*domain.Origin) *domain.Origin) {
	for _, cell := range in.dependents {
		in.changeTextsIn(cell, change)
	}
}

func (in *Interpreter) changeTextsIn(cell domain.Cell, change func(*domain.Origin) *domain.Origin) {
	if v := in.env.Get(cell); v != nil {
		in.env = in.env.Set(cell, v.MapTexts(change))
	}
}

// narrowTexts applies n to the texts that were taken from the error at ref.
func (in *Interpreter) narrowTexts(ref domain.Ref, n domain.Narrowing) {
	tested := in.Read(ref)
	if tested == nil || ref.IsHidden() || isNilTest(n) {
		return
	}
	for _, cell := range in.dependents {
		// What is older than the error, or is gathered in a loop, has the text of another failure.
		if v := in.env.Get(cell); v == nil || !v.Stamp.IsValid() || (v.Stamp < ref.Stamp && len(v.Fields) == 0) {
			continue
		}
		in.changeTextsIn(cell, func(o *domain.Origin) *domain.Origin {
			if !slices.ContainsFunc(tested.Origins, o.Same) {
				return o
			}
			return o.Narrow(n)
		})
	}
}

func isNilTest(n domain.Narrowing) bool {
	return n.May == domain.NilClass || (n.Sure == domain.AnyClass&^domain.NilClass && len(n.Is)+len(n.Not) == 0)
}

// narrowCodes relates the variables that hold an HTTP code to an error that has just been narrowed to n.
func (in *Interpreter) narrowCodes(subjects []domain.Ref, n domain.Narrowing) {
	for _, cell := range in.dependents {
		v := in.env.Get(cell)
		if v == nil || isNilTest(n) {
			continue
		}
		var choice domain.Test
		switch {
		case v.Probe.IsChoice() && v.Probe.Tests[0].Overlaps(subjects):
			choice = v.Probe.Tests[0]
		case v.Code != "" && !v.Probe.IsChoice():
			choice = domain.Test{Subjects: subjects, Cases: []domain.Case{{Constant: v.Code, When: domain.Only(domain.AnyClass)}}}
		default:
			continue
		}
		in.env = in.env.Set(cell, v.With(func(v *domain.Value) { v.Probe = domain.NewChoice(choice.Subjects, choice.Cases, n) }))
	}
}

// asCode returns the value v of x as that of a variable which may hold an HTTP code.
func (in *Interpreter) asCode(variable *types.Var, x Operand, v *domain.Value) *domain.Value {
	if !gotype.IsBasic(variable.Type(), types.IsInteger) {
		return v
	}
	assigned := domain.Case{When: domain.Only(domain.AnyClass)}
	if isHTTPCode(x.Constant) || (x.Constant != nil && guess.IsHTTPCode(variable.Name())) {
		assigned.Constant = x.Constant.ExactString()
	}
	return v.With(func(v *domain.Value) {
		v.Code = assigned.Constant
		old := in.env.Get(in.cellOf(variable))
		if old == nil || !old.Probe.IsChoice() {
			return
		}
		choice, cases := old.Probe.Tests[0], []domain.Case{assigned}
		for _, t := range x.Probe.AllTests() {
			if t.Overlaps(choice.Subjects) && len(t.Cases) > 0 {
				cases = t.Cases
			}
		}
		v.Probe = domain.NewChoice(choice.Subjects, cases, choice.Possible())
	})
}

func isHTTPCode(c constant.Value) bool {
	return c != nil && c.Kind() == constant.Int &&
		constant.Compare(c, token.GEQ, constant.MakeInt64(400)) && constant.Compare(c, token.LSS, constant.MakeInt64(600))
}
