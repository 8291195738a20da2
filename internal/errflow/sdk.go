package errflow

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/genkit"
)

// An sdk is a package whose calls can fail with an error that carries an HTTP
// status: it declares such an error, or imports a package that does.
type sdk struct{ Path, Error string }

// statusCodeNames are the usual names of a field or method that holds an HTTP status.
var statusCodeNames = []string{"StatusCode", "HTTPStatusCode", "HttpStatusCode", "HTTPStatus", "HTTPCode", "Status", "Code"}

var httpErrorName = regexp.MustCompile(`(?i)^(api|http)`)

// httpStatusMember returns the name of the integer field or method in which an
// error type keeps an HTTP status, or "".
func httpStatusMember(t types.Type) string {
	named := namedOf(t)
	if named == nil || genkit.IsError(t) || isStandard(named) || (!IsError(named) && !IsError(types.NewPointer(named))) {
		return ""
	}
	member := func(name string) types.Type {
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
	for _, name := range statusCodeNames {
		basic, ok := types.Unalias(member(name)).(*types.Basic)
		if !ok || basic.Info()&types.IsInteger == 0 {
			continue
		}
		// Databases and RPC protocols have a Code too. An HTTP one says so, or keeps other parts of the response.
		if name != "Code" || httpErrorName.MatchString(named.Obj().Name()) ||
			slices.ContainsFunc([]string{"Status", "Header", "Body", "Response"}, func(n string) bool { return member(n) != nil }) {
			return name
		}
	}
	return ""
}

func hasHTTPStatus(t types.Type) bool { return httpStatusMember(t) != "" }

// declaredSDKError names the first exported error type of pkg with an HTTP status.
func declaredSDKError(pkg *types.Package) string {
	if isStandardPath(pkg.Path()) {
		return ""
	}
	for _, name := range pkg.Scope().Names() {
		if typeName, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok && typeName.Exported() && hasHTTPStatus(typeName.Type()) {
			if pkg.Name() == "http" {
				return pkg.Path() + "." + name // not to be taken for net/http
			}
			return pkg.Name() + "." + name
		}
	}
	return ""
}

// sdkErrorOf names the error with an HTTP status that a call into pkg can fail with, or is "".
func (p *program) sdkErrorOf(pkg *types.Package) string {
	if i := slices.IndexFunc(p.imported.SDKs, func(s sdk) bool { return pkg != nil && s.Path == pkg.Path() }); i >= 0 {
		return p.imported.SDKs[i].Error
	}
	return ""
}

// standardRoots are the standard library's top folders. A
// missing dot would not do: a user's module may be called "app".
var standardRoots = strings.Fields(`archive bufio bytes cmp compress container context crypto database debug encoding errors flag
	fmt go hash html image internal io iter log maps math mime net os path reflect regexp runtime slices sort strconv strings sync
	syscall testing text time unicode vendor`)

func isStandardPath(path string) bool {
	root, _, _ := strings.Cut(path, "/")
	return slices.Contains(standardRoots, root)
}

func isStandard(named *types.Named) bool {
	return named != nil && (named.Obj().Pkg() == nil || isStandardPath(named.Obj().Pkg().Path()))
}
