package models

import "go/types"

// A Declaration gives a function a role in the user's settings.
type Declaration struct {
	// Name is the function's [FullName].
	Name string
	Function
}

// Declarations come before the tables, and before a function's body.
type Declarations []Declaration

// Of returns the model of a function, which may be nil.
func (all Declarations) Of(fn *types.Func) Function {
	if len(all) > 0 && fn != nil && fn.Pkg() != nil {
		name := FullName(fn)
		for _, d := range all {
			if d.Name == name {
				d.Traits |= Declared
				return d.Function
			}
		}
	}
	return Of(fn)
}

// FullName names a function as "example.com/web.Reply", and a method as "example.com/web.Context.Reply".
func FullName(fn *types.Func) string { return fn.Pkg().Path() + "." + nameInPackage(fn) }
