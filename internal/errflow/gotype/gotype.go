// Package gotype answers questions about Go's types that go/types leaves to its callers.
package gotype

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

var errorInterface = types.Universe.Lookup("error").Type().Underlying().(*types.Interface)

// IsError reports whether t implements error.
func IsError(t types.Type) bool {
	switch u := types.Unalias(t).(type) {
	case nil, *types.Basic, *types.Slice, *types.Map, *types.Signature, *types.Tuple:
		return false
	case *types.Named:
		if u.Underlying() == errorInterface {
			return true
		}
	}
	return t.Underlying() != types.Typ[types.Invalid] && mayHaveErrorMethod(t, maxEmbedding) && types.Implements(t, errorInterface)
}

// maxEmbedding is how many levels of embedded fields [mayHaveErrorMethod] looks into. They can form a cycle.
const maxEmbedding = 3

// mayHaveErrorMethod rules most types out, at a fraction of the cost of [types.Implements].
func mayHaveErrorMethod(t types.Type, depth int) bool {
	if named := Named(t); named != nil {
		t, named = named, named.Origin()
		for i := range named.NumMethods() {
			if named.Method(i).Name() == "Error" {
				return true
			}
		}
	} else if IsPointer(t) {
		t = Pointee(t)
	}
	switch u := t.Underlying().(type) {
	case *types.Interface:
		for method := range u.Methods() {
			if method.Name() == "Error" {
				return true
			}
		}
	case *types.Struct:
		for field := range u.Fields() {
			if field.Embedded() && (depth == 0 || mayHaveErrorMethod(field.Type(), depth-1)) {
				return true
			}
		}
	}
	return false
}

// Element returns what a slice, array, map or channel holds, or nil.
func Element(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	if _, isPointer := t.Underlying().(*types.Pointer); !isPointer {
		if holder, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
			return holder.Elem()
		}
	}
	return nil
}

// IsErrorList reports whether t is a slice, array, map or channel of errors.
func IsErrorList(t types.Type) bool { return IsError(Element(t)) }

// HoldsErrors reports whether t is an error or a collection of errors.
func HoldsErrors(t types.Type) bool { return IsError(t) || IsErrorList(t) }

// ProducesErrors reports whether t is a function that returns or yields an error.
func ProducesErrors(t types.Type) bool {
	signature := Signature(t)
	return signature != nil && (ErrorIndex(signature.Results()) >= 0 || YieldsErrors(signature))
}

// IsFactory reports whether t is a function whose only result is one that [ProducesErrors], as middleware is.
func IsFactory(t types.Type) bool {
	signature := Signature(t)
	return signature != nil && signature.Results().Len() == 1 && ProducesErrors(signature.Results().At(0).Type())
}

// IsIterator reports whether a signature is that of an iterator such as iter.Seq[T].
func IsIterator(signature *types.Signature) bool {
	return signature.Params().Len() == 1 && signature.Results().Len() == 0 && Signature(signature.Params().At(0).Type()) != nil
}

// YieldsErrors reports whether a signature is that of an iterator such as iter.Seq2[T, error].
func YieldsErrors(signature *types.Signature) bool {
	return IsIterator(signature) && ErrorIndex(Signature(signature.Params().At(0).Type()).Params()) >= 0
}

// Signature returns the signature of a function type, or nil.
func Signature(t types.Type) *types.Signature {
	if t == nil {
		return nil
	}
	signature, _ := t.Underlying().(*types.Signature)
	return signature
}

// ErrorIndex returns the index of the last error in a tuple, or -1.
func ErrorIndex(tuple *types.Tuple) int {
	for i := tuple.Len() - 1; i >= 0; i-- {
		if IsError(tuple.At(i).Type()) {
			return i
		}
	}
	return -1
}

// Parameters lists a signature's receiver, if it has one, and then its parameters.
func Parameters(signature *types.Signature) []*types.Var {
	params := slices.Collect(signature.Params().Variables())
	if signature.Recv() != nil {
		return slices.Insert(params, 0, signature.Recv())
	}
	return params
}

// First undoes the tuple that the type checker records for a comma-ok expression.
func First(t types.Type) types.Type {
	if tuple, ok := t.(*types.Tuple); ok && tuple.Len() > 0 {
		return tuple.At(0).Type()
	}
	return t
}

// IsAny reports whether t is an empty interface, or a collection of them.
func IsAny(t types.Type) bool {
	if element := Element(t); element != nil {
		t = element
	}
	if t == nil {
		return false
	}
	iface, ok := t.Underlying().(*types.Interface)
	return ok && iface.Empty()
}

// IsBasic reports whether t is a basic type with one of the given properties.
func IsBasic(t types.Type, info types.BasicInfo) bool {
	if t == nil {
		return false
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

// IsText reports whether t is a string, bytes, or a collection of strings.
func IsText(t types.Type) bool {
	element := Element(t)
	return IsBasic(t, types.IsString) || IsBasic(element, types.IsString) ||
		(element != nil && types.Identical(element, types.Typ[types.Byte]))
}

// IsPointer reports whether t is a pointer type.
func IsPointer(t types.Type) bool {
	_, ok := types.Unalias(t).(*types.Pointer)
	return ok
}

// Pointee returns the type that a pointer points to.
func Pointee(pointer types.Type) types.Type { return pointer.Underlying().(*types.Pointer).Elem() }

// IsNilable reports whether a value of type t can be nil.
func IsNilable(t types.Type) bool { return types.AssignableTo(types.Typ[types.UntypedNil], t) }

// IsMap reports whether t is a map type.
func IsMap(t types.Type) bool {
	_, ok := t.Underlying().(*types.Map)
	return ok
}

// IsChannel reports whether t is a channel type.
func IsChannel(t types.Type) bool {
	_, ok := t.Underlying().(*types.Chan)
	return ok
}

// Named returns the named type that t is or points to, or nil.
func Named(t types.Type) *types.Named {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, _ := types.Unalias(t).(*types.Named)
	return named
}

// Struct returns the struct that t is or points to, or nil.
func Struct(t types.Type) *types.Struct {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	fields, _ := t.Underlying().(*types.Struct)
	return fields
}

// Method returns the exported method that a variable of type t has, or nil.
func Method(t types.Type, name string) *types.Func {
	obj, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	method, _ := obj.(*types.Func)
	return method
}

// HasMethod reports whether a variable of type t has an exported method.
func HasMethod(t types.Type, name string) bool { return Method(t, name) != nil }

// IsGlobal reports whether obj, which may be nil, is declared at package level.
func IsGlobal(obj types.Object) bool {
	return obj != nil && obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope()
}

// ID spells a package-level object with its import path, as in "database/sql.ErrNoRows".
func ID(obj types.Object) string { return obj.Pkg().Path() + "." + obj.Name() }

// GlobalVariable returns the package-level variable that expr names, or nil.
func GlobalVariable(info *types.Info, expr ast.Expr) *types.Var {
	expr = ast.Unparen(expr)
	if selector, ok := expr.(*ast.SelectorExpr); ok {
		expr = selector.Sel
	}
	if id, ok := expr.(*ast.Ident); ok {
		if v, ok := info.Uses[id].(*types.Var); ok && IsGlobal(v) {
			return v
		}
	}
	return nil
}

// IsImportable reports whether other modules can import pkg.
func IsImportable(pkg *types.Package) bool {
	return pkg.Name() != "main" && !slices.Contains(strings.Split(pkg.Path(), "/"), "internal")
}

// IsPredicate reports whether t is a function that takes an error and gives a bool first.
func IsPredicate(t types.Type) bool {
	signature := Signature(t)
	return signature != nil && ErrorIndex(signature.Params()) >= 0 && signature.Results().Len() > 0 && IsBasic(signature.Results().At(0).Type(), types.IsBoolean)
}
