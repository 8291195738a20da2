package interpreter

import (
	"go/ast"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// carriesErrors reports whether a value of type t has origins: it is an error, a
// function that gives one, a factory of such functions, a flow, or a collection of those.
func carriesErrors(t types.Type) bool {
	carries := func(t types.Type) bool {
		return gotype.IsError(t) || gotype.ProducesErrors(t) || gotype.IsFactory(t) || is(t, models.Flow)
	}
	element := gotype.Element(t)
	return carries(t) || carries(element) || gotype.ProducesErrors(gotype.Element(element)) // as a map of lists of handlers does
}

// holdsFlows reports whether t is a flow or a collection of flows.
func holdsFlows(t types.Type) bool { return is(t, models.Flow) || is(gotype.Element(t), models.Flow) }

func is(t types.Type, role models.TypeRole) bool { return models.TypeOf(t) == role }

func isStatusError(t types.Type) bool { return is(t, models.StatusError) || is(t, models.PublicError) }

// classesOfType returns what an error of static type t can be.
func classesOfType(t types.Type) domain.Classes {
	switch {
	case isStatusError(t) || is(t, models.Sentinel):
		return domain.AnyStatus
	case models.HasHTTPCode(t):
		return domain.HTTPFailure
	case !gotype.IsError(t) || types.IsInterface(t) || (gotype.HasMethod(t, "Unwrap") && !models.IsStandardType(t)):
		return domain.AnyError
	}
	return domain.PlainClass
}

// unknownOrigin is what a value of type t can be, going by its type. The symbol may be "".
func unknownOrigin(t types.Type, symbol domain.Symbol, source string, trail ...domain.Step) *domain.Origin {
	if element := gotype.Element(t); element != nil && !gotype.IsError(t) {
		t = element
	}
	o := domain.NewOrigin(domain.Unknown, classesOfType(t), source, trail...)
	o.Symbol = symbol
	if is(t, models.Flow) {
		o.Keep = domain.KeepFlows
	}
	return o
}

// unknownValue is a value of type t that could not be followed.
func (p *packageState) unknownValue(t types.Type, at ast.Node, source string) *domain.Value {
	return p.symbolicValue(t, "", at, source, source+" could not be followed")
}

// symbolicValue is a value of type t whose errors are those of a symbol.
func (p *packageState) symbolicValue(t types.Type, symbol domain.Symbol, at ast.Node, source, note string) *domain.Value {
	switch {
	case is(t, models.Response):
		return p.response(at, source)
	case !carriesErrors(t):
		return domain.Unfollowed
	}
	return domain.Unfollowed.WithOrigins([]*domain.Origin{unknownOrigin(t, symbol, source, p.Step(at, note))})
}

// unknownResult is an unknownValue that a call returned.
func (p *packageState) unknownResult(t types.Type, at ast.Node, source string) *domain.Value {
	return asResult(t, p.unknownValue(t, at, source))
}

// asResult notes that an error which a call returns is nil on success.
func asResult(t types.Type, v *domain.Value) *domain.Value {
	if gotype.IsError(t) && types.IsInterface(t) {
		return v.WithNilness(domain.MaybeNil)
	}
	return v
}

// response is an HTTP response, whose origin is narrowed by tests of its code.
func (p *packageState) response(at ast.Node, source string) *domain.Value {
	return domain.Unfollowed.WithOrigins([]*domain.Origin{{
		Narrowing: domain.Only(domain.AnyHTTP), Source: source, Trail: []domain.Step{p.Step(at, "the response comes from "+source)},
	}})
}

func zeroValue(t types.Type) *domain.Value {
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Interface, *types.Array, *types.Struct: // of the last two, the members are nil
		return domain.NilValue
	}
	return domain.Nothing
}

// isFlagType reports whether t suits the verdict of a test: a boolean or an enumeration.
func isFlagType(t types.Type) bool {
	_, named := types.Unalias(t).(*types.Named)
	return gotype.IsBasic(t, types.IsBoolean) || (named && gotype.IsBasic(t, types.IsInteger|types.IsString) && !is(t, models.Duration))
}

// isCodeType reports whether t can hold a status or an HTTP code.
func isCodeType(t types.Type) bool {
	return t != nil && (is(t, models.StatusName) || types.Identical(t, types.Typ[types.Int]))
}
