// Package genkit holds what statuslint knows of Genkit, as tables: import
// paths, symbols, statuses and deprecations. It never imports Genkit.
package genkit

import (
	"cmp"
	"go/types"
	"strconv"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// modulePaths are the paths under which Genkit is published.
var modulePaths = []string{"github.com/firebase/genkit/go", "github.com/genkit-ai/genkit/go"}

// Packages, relative to Genkit's module path.
const (
	CorePackage   = "core"
	StatusPackage = "core/status"
)

// Split divides an import path into Genkit's module path and the package
// within it. It reports false for a package outside Genkit.
func Split(importPath string) (module, pkg string, ok bool) {
	for _, module := range modulePaths {
		if rest, found := strings.CutPrefix(importPath, module); found && (rest == "" || rest[0] == '/') {
			return module, strings.TrimPrefix(rest, "/"), true
		}
	}
	return "", "", false
}

// IsPackage reports whether importPath is a package of Genkit.
func IsPackage(importPath string) bool {
	_, _, ok := Split(importPath)
	return ok
}

// Symbol names a package-level object or a method of Genkit without the module
// path, as "core/status.Errorf" or "core/status.Error.WithCause". It returns ""
// for anything else.
func Symbol(obj types.Object) string {
	if obj == nil || obj.Pkg() == nil {
		return ""
	}
	_, pkg, ok := Split(obj.Pkg().Path())
	if !ok {
		return ""
	}
	if fn, ok := obj.(*types.Func); ok && fn.Signature().Recv() != nil {
		if receiver := TypeSymbol(fn.Signature().Recv().Type()); receiver != "" {
			return receiver + "." + fn.Name()
		}
		return ""
	}
	if !gotype.IsGlobal(obj) {
		return ""
	}
	return pkg + "." + obj.Name()
}

// TypeSymbol is the [Symbol] of the named type that t is or points to.
func TypeSymbol(t types.Type) string {
	if named := gotype.Named(t); named != nil {
		return Symbol(named.Obj())
	}
	return ""
}

// IsError reports whether t is Genkit's classified error, old or new, or a pointer to it.
func IsError(t types.Type) bool {
	symbol := TypeSymbol(t)
	return symbol == "core/status.Error" || symbol == "core.GenkitError"
}

// IsSentinel reports whether t is status.Sentinel or a pointer to it.
func IsSentinel(t types.Type) bool { return TypeSymbol(t) == "core/status.Sentinel" }

// IsStatusName reports whether t is the string type of statuses, old or new.
func IsStatusName(t types.Type) bool {
	symbol := TypeSymbol(t)
	return symbol == "core/status.Name" || symbol == "core.StatusName"
}

// An API describes the Genkit that a package reaches. The zero value means none.
type API struct {
	// Module is Genkit's module path.
	Module string
	// HasCodes is whether its errors have statuses at all, which those of the first releases have not.
	HasCodes bool
	// HasStatus is whether package core/status exists, as it does from v1.12.0.
	HasStatus bool
	// HasNilData is whether GenerateData can return nil with no error, as it can
	// since it gained its streaming twin.
	HasNilData bool
	// HasMiddleware is whether it has the hooks that Retry and Fallback came with.
	HasMiddleware bool
	// MapsHTTPCodes is whether it has a function that gives the status of an HTTP code, as it has from v1.7.0.
	MapsHTTPCodes bool
	// KeepsCauses is whether its errors can be unwrapped, as they can from v1.5.0.
	KeepsCauses bool
	// HasFormerInternal is whether core.INTERNAL is [codes.FormerInternal], as it is in early releases.
	HasFormerInternal bool
}

// APIOf returns what pkg itself shows of Genkit.
func APIOf(pkg *types.Package) API {
	module, within, _ := Split(pkg.Path())
	inAI := func(name string) bool { return within == "ai" && pkg.Scope().Lookup(name) != nil }
	api := API{Module: module, HasStatus: within == StatusPackage, HasNilData: inAI("GenerateDataStream"), HasMiddleware: inAI("Hooks")}
	if old := pkg.Scope().Lookup("GenkitError"); old != nil && within == CorePackage {
		api.HasCodes, api.KeepsCauses = true, gotype.HasMethod(old.Type(), "Unwrap")
		internal, _ := pkg.Scope().Lookup("INTERNAL").(*types.Const)
		api.HasFormerInternal = internal != nil && internal.Val().String() == strconv.Quote(codes.FormerInternal)
	}
	api.MapsHTTPCodes = api.HasStatus || (within == CorePackage && pkg.Scope().Lookup("StatusFromHTTPCode") != nil)
	api.HasCodes, api.KeepsCauses = api.HasCodes || api.HasStatus, api.KeepsCauses || api.HasStatus
	return api
}

// Leanest lists, for each module path, the least that a Genkit with the new API has, and one with the old.
func Leanest() (all []API) {
	for _, module := range modulePaths {
		all = append(all, API{Module: module, HasCodes: true, HasStatus: true, MapsHTTPCodes: true, KeepsCauses: true}, API{Module: module, HasCodes: true})
	}
	return all
}

// With adds what another package shows.
func (a API) With(b API) API {
	return API{
		Module: cmp.Or(a.Module, b.Module), HasCodes: a.HasCodes || b.HasCodes, HasStatus: a.HasStatus || b.HasStatus,
		HasNilData: a.HasNilData || b.HasNilData, HasMiddleware: a.HasMiddleware || b.HasMiddleware,
		KeepsCauses: a.KeepsCauses || b.KeepsCauses, MapsHTTPCodes: a.MapsHTTPCodes || b.MapsHTTPCodes, HasFormerInternal: a.HasFormerInternal || b.HasFormerInternal,
	}
}

// Reached reports whether there is a Genkit at all.
func (a API) Reached() bool { return a.Module != "" }

// StatusPath is the import path of package status.
func (a API) StatusPath() string { return a.Module + "/" + StatusPackage }
