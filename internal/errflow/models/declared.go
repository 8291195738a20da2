package models

import (
	"fmt"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// A Declaration gives a function a role in the user's settings.
type Declaration struct {
	// Name is the function's [FullName].
	Name string
	Function
}

// Declarations come before the tables, and before a function's body.
type Declarations []Declaration

// Of returns the model of a function, which may be nil. A role that does not fit it is ignored.
func (all Declarations) Of(fn *types.Func) Function {
	if len(all) > 0 && fn != nil && fn.Pkg() != nil {
		name := FullName(fn)
		for _, d := range all {
			if d.Name == name && d.Misfit(fn) == "" {
				d.Traits |= Declared
				return d.Function
			}
		}
	}
	return Of(fn)
}

// Misfit says why the role cannot apply at any call of a function, or is "".
func (d Declaration) Misfit(fn *types.Func) string {
	signature := fn.Origin().Signature()
	var params []types.Type
	for param := range signature.Params().Variables() {
		params = append(params, param.Type())
	}
	if signature.Variadic() {
		params = append(params[:len(params)-1], gotype.Element(params[len(params)-1]))
	}
	subject := "it takes no "
	if d.Argument > len(params) {
		return fmt.Sprintf("it has no argument %d", d.Argument)
	}
	if d.Argument > 0 {
		params, subject = params[d.Argument-1:d.Argument], fmt.Sprintf("argument %d is no ", d.Argument)
	}
	mayFit := func(t types.Type) bool { return d.AppliesTo(t) || gotype.IsAny(t) || isTypeParam(t) }
	mayBeError := func(v *types.Var) bool { return gotype.IsError(v.Type()) || isTypeParam(v.Type()) }
	switch {
	case len(params) == 0:
		return "it takes no arguments"
	case !slices.ContainsFunc(params, mayFit):
		return subject + declarable[d.Role].name
	case d.Role == Wrap && !slices.ContainsFunc(slices.Collect(signature.Results().Variables()), mayBeError):
		return "it returns no error"
	}
	return ""
}

// AppliesTo reports whether a declared role does anything with an argument of type t.
func (f Function) AppliesTo(t types.Type) bool { return declarable[f.Role].fits(t) }

// declarable holds the argument that each role of the settings needs.
var declarable = map[Role]struct {
	name string
	fits func(types.Type) bool
}{
	Retry:   {"function that returns an error", gotype.ProducesErrors},
	Wrap:    {"error", gotype.HoldsErrors},
	Respond: {"value that can hold text", mayHoldText},
}

// mayHoldText rules out what a function that answers a client takes beside the answer.
func mayHoldText(t types.Type) bool {
	if gotype.IsBasic(t, types.IsNumeric|types.IsBoolean) {
		return gotype.IsError(t)
	}
	return !IsResponseWriter(t) && !slices.Contains([]TypeRole{Context, Exchange, Request}, TypeOf(t))
}

func isTypeParam(t types.Type) bool {
	_, ok := types.Unalias(t).(*types.TypeParam)
	return ok
}

// FullName names a function as "example.com/web.Reply", and a method as "example.com/web.Context.Reply".
func FullName(fn *types.Func) string { return fn.Pkg().Path() + "." + nameInPackage(fn) }
