package models

import (
	"go/types"
	"path"
	"strings"
	"sync"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/genkit"
)

// A library is the model of some packages.
type library struct {
	// packages lists import paths. Those of Genkit are written as "genkit:core/status".
	packages  string
	functions []row
	types     map[string]TypeRole
}

// A row gives a model to functions, named as "Errorf", or methods, named as
// "Header.Get". A * stands for any characters. The first row that matches a
// function and has a role gives it that role, and all rows that match add their traits.
type row struct {
	names  string
	role   Role
	traits Traits
}

// byPackage finds the libraries that describe a package.
var byPackage = index(standard, genkitLibrary, errorLibraries, webFrameworks, senders, valueLibraries, retryLibraries, rpcLibraries, providerLibraries)

func index(lists ...[]library) map[string][]*library {
	byPackage := map[string][]*library{}
	for _, list := range lists {
		for i := range list {
			for importPath := range strings.FieldsSeq(list[i].packages) {
				byPackage[importPath] = append(byPackage[importPath], &list[i])
			}
		}
	}
	return byPackage
}

func librariesOf(pkg *types.Package) []*library {
	if pkg == nil {
		return nil
	}
	if _, within, ok := genkit.Split(pkg.Path()); ok {
		return byPackage["genkit:"+within]
	}
	return byPackage[pkg.Path()]
}

// Of returns the model of a function, which may be nil.
func Of(fn *types.Func) Function {
	if fn == nil || librariesOf(fn.Pkg()) == nil {
		return Function{}
	}
	return modelOf(fn.Pkg(), nameInPackage(fn), takesContextFirst(fn))
}

// matched remembers the result of [modelOf], which tries many patterns.
var matched sync.Map

func modelOf(pkg *types.Package, name string, takesContext bool) (model Function) {
	key := struct {
		path, name   string
		takesContext bool
	}{pkg.Path(), name, takesContext}
	if known, ok := matched.Load(key); ok {
		return known.(Function)
	}
	defer func() { matched.Store(key, model) }()
	for _, l := range librariesOf(pkg) {
		for _, r := range l.functions {
			if !r.matches(name) || (r.traits&needsContext != 0 && !takesContext) {
				continue
			}
			model.Traits |= r.traits
			if model.Role == NoRole {
				model.Role = r.role
			}
		}
	}
	return model
}

// RoleOf returns the role of a function, which may be nil.
func RoleOf(fn *types.Func) Role { return Of(fn).Role }

func nameInPackage(fn *types.Func) string {
	if receiver := fn.Signature().Recv(); receiver != nil {
		if named := gotype.Named(receiver.Type()); named != nil {
			return named.Obj().Name() + "." + fn.Name()
		}
		return "." + fn.Name()
	}
	return fn.Name()
}

func (r row) matches(name string) bool {
	for pattern := range strings.FieldsSeq(r.names) {
		if matched, _ := path.Match(pattern, name); matched {
			return true
		}
	}
	return false
}

func takesContextFirst(fn *types.Func) bool {
	params := fn.Signature().Params()
	return fn.Exported() && params.Len() > 0 && TypeOf(params.At(0).Type()) == Context
}

// TypeOf returns the role of the named type that t is or points to.
func TypeOf(t types.Type) TypeRole {
	named := gotype.Named(t)
	if named == nil {
		return NoTypeRole
	}
	for _, l := range librariesOf(named.Obj().Pkg()) {
		if role, ok := l.types[named.Obj().Name()]; ok {
			return role
		}
	}
	return NoTypeRole
}

// HasRole reports whether the named type that t is or points to has a role.
func HasRole(t types.Type, role TypeRole) bool { return TypeOf(t) == role }

// IsLogger reports whether a function makes an attribute for slog, or belongs to a logger by the name of its package or of its receiver's type.
func IsLogger(fn *types.Func) bool {
	if results := fn.Signature().Results(); results.Len() == 1 && results.At(0).Type().String() == "log/slog.Attr" {
		return true
	}
	owner, _, isMethod := strings.Cut(nameInPackage(fn), ".")
	return fn.Pkg() != nil && guess.KeepsLog(fn.Pkg().Name()) || isMethod && guess.KeepsLog(owner)
}

// IsStatusError reports whether t is one of Genkit's error types.
func IsStatusError(t types.Type) bool { return HasRole(t, StatusError) || HasRole(t, PublicError) }
