package models

import (
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
)

// A MemberRole is what a field or method tells about the error or response that has it.
type MemberRole uint8

// The roles of members.
const (
	NoMemberRole   MemberRole = iota
	StatusMember              // the name of the status
	AnsweredMember            // the HTTP code of that status
	MessageMember
	PublicMember   // whether a client may read the message
	ResponseCode   // the HTTP code that a server sent
	ResponseDetail // something else that may tell what it sent
)

var statusErrorMembers = map[string]MemberRole{"Status": StatusMember, "HTTPCode": AnsweredMember, "Message": MessageMember, "Public": PublicMember}

var members = map[TypeRole]map[string]MemberRole{
	StatusError: statusErrorMembers,
	PublicError: statusErrorMembers,
	Response:    {"StatusCode": ResponseCode, "Status": ResponseDetail, "Header": ResponseDetail},
}

// MemberOf returns the role of a field or method of t.
func MemberOf(t types.Type, name string) MemberRole {
	if role := TypeOf(t); role != NoTypeRole {
		return members[role][name]
	}
	if gotype.IsError(t) && name == HTTPCodeMember(t) {
		return ResponseCode
	}
	return NoMemberRole
}

// HasHTTPCode reports whether t is an error type that keeps the HTTP code of a response.
func HasHTTPCode(t types.Type) bool { return HTTPCodeMember(t) != "" }

// HTTPCodeMember names the integer field or method in which an error type keeps an HTTP code, or is "".
func HTTPCodeMember(t types.Type) string {
	named := gotype.Named(t)
	if named == nil || TypeOf(t) == StatusError || IsStandardType(t) || (!gotype.IsError(named) && !gotype.IsError(types.NewPointer(named))) {
		return ""
	}
	hasMember := func(name string) bool { return memberType(named, name) != nil }
	for _, name := range guess.HTTPCodeMembers {
		basic, ok := types.Unalias(memberType(named, name)).(*types.Basic)
		if !ok || basic.Info()&types.IsInteger == 0 {
			continue
		}
		// Databases and RPC protocols have a Code too. An HTTP one says so, or keeps other parts of the response.
		if name != "Code" || guess.IsHTTPError(named.Obj().Name()) || slices.ContainsFunc(guess.ResponseMembers, hasMember) {
			return name
		}
	}
	return ""
}

// memberType returns the type of a field, or of the one result of a method with no parameters.
func memberType(named *types.Named, name string) types.Type {
	switch obj, _, _ := types.LookupFieldOrMethod(named, true, nil, name); obj := obj.(type) {
	case *types.Var:
		return obj.Type()
	case *types.Func:
		if results := obj.Signature().Results(); results.Len() == 1 && obj.Signature().Params().Len() == 0 {
			return results.At(0).Type()
		}
	}
	return nil
}

// DeclaredSDKError names the first exported error type of pkg that keeps an HTTP code, or is "".
func DeclaredSDKError(pkg *types.Package) string {
	if IsStandard(pkg) {
		return ""
	}
	for _, name := range pkg.Scope().Names() {
		if typeName, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok && typeName.Exported() && HasHTTPCode(typeName.Type()) {
			return SDKErrorName(typeName.Type())
		}
	}
	return ""
}

// SDKErrorName names an error type with an HTTP code as its users write it, or is "".
func SDKErrorName(t types.Type) string {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	declared, ok := t.(interface{ Obj() *types.TypeName })
	if !ok || !HasHTTPCode(t) {
		return ""
	}
	pkg, name := declared.Obj().Pkg(), declared.Obj().Name()
	if pkg.Name() == "http" {
		return pkg.Path() + "." + name // not to be taken for net/http
	}
	return pkg.Name() + "." + name + VersionOf(t)
}
