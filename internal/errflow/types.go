package errflow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/genkit"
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
	return t.Underlying() != types.Typ[types.Invalid] && types.Implements(t, errorInterface)
}

// elementType returns what a slice, array, map or channel holds, or nil.
func elementType(t types.Type) types.Type {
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
func IsErrorList(t types.Type) bool { return IsError(elementType(t)) }

// holdsErrors reports whether t is an error or a collection of errors.
func holdsErrors(t types.Type) bool { return IsError(t) || IsErrorList(t) }

// producesErrors reports whether t is a function that returns or yields an error.
func producesErrors(t types.Type) bool {
	signature := signatureOf(t)
	return signature != nil && (errorIndex(signature.Results()) >= 0 || yieldsErrors(signature))
}

func yieldsErrors(signature *types.Signature) bool {
	if signature.Params().Len() != 1 || signature.Results().Len() != 0 {
		return false
	}
	yield := signatureOf(signature.Params().At(0).Type())
	return yield != nil && errorIndex(yield.Params()) >= 0
}

func carriesErrors(t types.Type) bool { return holdsErrors(t) || producesErrors(t) }

func signatureOf(t types.Type) *types.Signature {
	if t == nil {
		return nil
	}
	signature, _ := t.Underlying().(*types.Signature)
	return signature
}

// errorIndex returns the index of the last error in a tuple, or -1.
func errorIndex(tuple *types.Tuple) int {
	for i := tuple.Len() - 1; i >= 0; i-- {
		if IsError(tuple.At(i).Type()) {
			return i
		}
	}
	return -1
}

// isAny reports whether t is an empty interface, or a slice of them.
func isAny(t types.Type) bool {
	if element := elementType(t); element != nil {
		t = element
	}
	if t == nil {
		return false
	}
	iface, ok := t.Underlying().(*types.Interface)
	return ok && iface.Empty()
}

func hasBasicInfo(t types.Type, info types.BasicInfo) bool {
	if t == nil {
		return false
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

// isText reports whether t is a string, bytes, or a collection of strings.
func isText(t types.Type) bool {
	element := elementType(t)
	return hasBasicInfo(t, types.IsString) || hasBasicInfo(element, types.IsString) ||
		(element != nil && types.Identical(element, types.Typ[types.Byte]))
}

// isFlagType reports whether t suits the verdict of a test: a boolean or an enumeration.
func isFlagType(t types.Type) bool {
	_, named := types.Unalias(t).(*types.Named)
	return hasBasicInfo(t, types.IsBoolean) || (named && hasBasicInfo(t, types.IsInteger|types.IsString) && !isNamed(t, "time", "Duration"))
}

// IsPointer reports whether t is a pointer type.
func IsPointer(t types.Type) bool {
	_, ok := types.Unalias(t).(*types.Pointer)
	return ok
}

// namedOf returns the named type that t is or points to, or nil.
func namedOf(t types.Type) *types.Named {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, _ := types.Unalias(t).(*types.Named)
	return named
}

func isNamed(t types.Type, pkgPath string, names ...string) bool {
	named := namedOf(t)
	return named != nil && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == pkgPath && slices.Contains(names, named.Obj().Name())
}

func isContext(t types.Type) bool  { return isNamed(t, "context", "Context") }
func isRequest(t types.Type) bool  { return isNamed(t, "net/http", "Request") }
func isResponse(t types.Type) bool { return isNamed(t, "net/http", "Response") }

func structOf(t types.Type) *types.Struct {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	fields, _ := t.Underlying().(*types.Struct)
	return fields
}

// HasMethod reports whether a variable of type t has an exported method.
func HasMethod(t types.Type, name string) bool {
	obj, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	_, ok := obj.(*types.Func)
	return ok
}

func isGlobal(v *types.Var) bool { return v.Pkg() != nil && v.Parent() == v.Pkg().Scope() }

// classesOfType returns what an error of static type t can be.
func classesOfType(t types.Type) Classes {
	switch {
	case genkit.IsError(t) || genkit.IsSentinel(t) || genkit.IsUserFacingError(t):
		return AnyStatus
	case hasHTTPStatus(t):
		return httpFailure
	case !IsError(t) || types.IsInterface(t) || (HasMethod(t, "Unwrap") && !isStandard(namedOf(t))):
		return anyError
	}
	return classPlain
}

// GlobalVariable returns the package-level variable that expr names, or nil.
func GlobalVariable(info *types.Info, expr ast.Expr) *types.Var {
	expr = ast.Unparen(expr)
	if selector, ok := expr.(*ast.SelectorExpr); ok {
		expr = selector.Sel
	}
	if id, ok := expr.(*ast.Ident); ok {
		if v, ok := info.Uses[id].(*types.Var); ok && isGlobal(v) {
			return v
		}
	}
	return nil
}
