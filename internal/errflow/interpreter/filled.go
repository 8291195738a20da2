package interpreter

import (
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/state"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// This file follows the text of errors that a function leaves in its caller's struct, as in result.Fail(err).

// fillings returns the texts that are in the fields of the parameters at the function's exit.
func fillings(exit state.Point, params []*types.Var) (all []domain.Filling) {
	for i, param := range params[:exit.Count] {
		if !gotype.IsPointer(param.Type()) || wiring.CarrierOf(param.Type()) == nil {
			continue
		}
		v := exit.Get(param)
		if v == nil || v.Stamp != param.Pos() {
			continue // it has been pointed elsewhere
		}
		for _, f := range v.Fields {
			if field := proseField(param.Type(), f.Name); field != nil && !slices.EqualFunc(f.Value.Texts, f.Unset.Texts, (*domain.Origin).Same) {
				all = append(all, domain.Filling{Param: exit.Base + 1 + i, Field: f.Name, Texts: domain.PrivateTexts(f.Value.Texts)})
			}
		}
	}
	return all
}

// proseField returns the field of the user's struct t that has the name and can hold any text, or nil.
func proseField(t types.Type, name string) *types.Var {
	if named := wiring.CarrierOf(t); named != nil {
		obj, _, _ := types.LookupFieldOrMethod(t, true, named.Obj().Pkg(), name)
		if field, ok := obj.(*types.Var); ok && wiring.IsProse(field.Type()) {
			return field
		}
	}
	return nil
}

// applyFillings puts the texts in the structs that a call has been given.
func (in *Interpreter) applyFillings(c *event.Call) {
	if c.Summary == nil || len(c.Summary.Fillings) == 0 || in.Env == nil {
		return
	}
	inst := in.instanceAt(c)
	for _, f := range c.Summary.Fillings {
		x := inst.arg(f.Param)
		field, texts := proseField(x.Type, f.Field), inst.resultTexts(f.Texts)
		if field == nil {
			continue
		}
		fill := func(v *domain.Value) *domain.Value {
			old := in.Wires.FieldOf(v, field).Detached()
			if len(old.Texts)+len(texts) == 0 {
				return v
			}
			return v.WithField(in.Wires.KnownField(field, old.With(func(v *domain.Value) { v.Texts = texts }), old))
		}
		for _, ref := range x.Pointees {
			in.Update(ref, fill)
		}
		if ref, ok := in.RefTo(in.Source(x.Expr)); ok && len(x.Pointees) == 0 {
			in.Update(ref, fill)
		}
	}
}
