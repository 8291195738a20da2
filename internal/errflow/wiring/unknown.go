package wiring

import (
	"go/ast"
	"go/types"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// CarriesErrors reports whether a value of type t has origins: it is an error, a
// function that gives one, a factory of such functions, a flow, or a collection of those.
func CarriesErrors(t types.Type) bool {
	carries := func(t types.Type) bool {
		return gotype.IsError(t) || gotype.ProducesErrors(t) || gotype.IsFactory(t) || models.HasRole(t, models.Flow)
	}
	element := gotype.Element(t)
	return carries(t) || carries(element) || gotype.ProducesErrors(gotype.Element(element)) // as a map of lists of handlers does
}

// HoldsFlows reports whether t is a flow or a collection of flows.
func HoldsFlows(t types.Type) bool {
	return models.HasRole(t, models.Flow) || models.HasRole(gotype.Element(t), models.Flow)
}

// ClassesOfType returns what an error of static type t can be.
func ClassesOfType(t types.Type) domain.Classes {
	switch {
	case models.IsStatusError(t) || models.HasRole(t, models.Sentinel):
		return domain.AnyStatus
	case models.HasHTTPCode(t):
		return domain.HTTPFailure
	case !gotype.IsError(t) || types.IsInterface(t) || (gotype.HasMethod(t, "Unwrap") && !models.IsStandardType(t)):
		return domain.AnyError
	}
	return domain.PlainClass
}

// UnknownOrigin is what a value of type t can be, going by its type. The symbol may be "".
func UnknownOrigin(t types.Type, symbol domain.Symbol, from string, trail ...domain.Step) *domain.Origin {
	if element := gotype.Element(t); element != nil && !gotype.IsError(t) {
		t = element
	}
	o := domain.NewOrigin(domain.Unknown, ClassesOfType(t), from, trail...)
	o.Symbol = symbol
	if models.HasRole(t, models.Flow) {
		o.Keep = domain.KeepFlows
	}
	return o
}

// UnknownValue is a value of type t that could not be followed.
func (p *Table) UnknownValue(t types.Type, at ast.Node, from string) *domain.Value {
	return p.SymbolicValue(t, "", at, from, from+" could not be followed")
}

// SymbolicValue is a value of type t whose errors are those of a symbol.
func (p *Table) SymbolicValue(t types.Type, symbol domain.Symbol, at ast.Node, from, note string) *domain.Value {
	switch {
	case models.HasRole(t, models.Response):
		return p.Response(at, from)
	case !CarriesErrors(t):
		return domain.Unfollowed
	}
	return domain.Unfollowed.WithOrigins([]*domain.Origin{UnknownOrigin(t, symbol, from, p.Step(at, note))})
}

// UnknownResult is an unknownValue that a call returned.
func (p *Table) UnknownResult(t types.Type, at ast.Node, from string) *domain.Value {
	return AsResult(t, p.UnknownValue(t, at, from))
}

// AsResult notes that an error which a call returns is nil on success.
func AsResult(t types.Type, v *domain.Value) *domain.Value {
	if gotype.IsError(t) && types.IsInterface(t) {
		return v.WithNilness(domain.MaybeNil)
	}
	return v
}

// Response is an HTTP response, whose origin is narrowed by tests of its code.
func (p *Table) Response(at ast.Node, from string) *domain.Value {
	return domain.Unfollowed.WithOrigins([]*domain.Origin{{
		Narrowing: domain.Only(domain.AnyHTTP), Source: from, Trail: []domain.Step{p.Step(at, "the response comes from "+from)},
	}})
}

// ZeroValue is the value of a variable of type t that has not been set.
func ZeroValue(t types.Type) *domain.Value {
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Interface, *types.Array, *types.Struct: // of the last two, the members are nil
		return domain.NilValue
	}
	switch {
	case gotype.IsBasic(t, types.IsBoolean):
		return &domain.Value{Const: domain.False}
	case gotype.IsBasic(t, types.IsInteger):
		return &domain.Value{Const: "0"}
	}
	return domain.Nothing
}

// TypeID stands for an error type among what errors.Is and errors.As may find.
func TypeID(t types.Type) string {
	return domain.TypeID(strings.TrimPrefix(types.TypeString(types.Unalias(t), nil), "*"))
}
