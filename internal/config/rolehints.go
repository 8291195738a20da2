package config

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/errflow/models"
)

// A RoleMatch is what a package and its imports show of a declared role.
type RoleMatch struct {
	Name string
	// Package is the one that the name points into, or "" if it is not among them.
	Package string
	// Found is whether the function exists. Misfit then says why the role cannot apply to it, if so.
	Found  bool
	Misfit string
	// Nearest is the name that may have been meant.
	Nearest string
}

// Hint says what is wrong, or is "".
func (m RoleMatch) Hint() string {
	switch {
	case m.Misfit != "":
		return fmt.Sprintf("the role of %q has no effect: %s", m.Name, m.Misfit)
	case m.Found:
		return ""
	case m.Nearest != "":
		return fmt.Sprintf("%q under roles matches no function; did you mean %q?", m.Name, m.Nearest)
	case m.Package != "":
		return fmt.Sprintf("%q under roles matches no function of %s", m.Name, m.Package)
	}
	return fmt.Sprintf("%q under roles matches no function: no package imports one with that path", m.Name)
}

// certainty is higher for a match that tells more.
func (m RoleMatch) certainty() (rank int) {
	for _, known := range []bool{m.Found, m.Package != "", m.Nearest != ""} {
		if rank *= 2; known {
			rank++
		}
	}
	return rank
}

// RoleHints sums up the matches of some packages. Unless they are the whole module, a name that none of them knows may be right.
func RoleHints(matches []RoleMatch, isWhole bool) (hints []string) {
	best := map[string]RoleMatch{}
	for _, m := range matches {
		if m.certainty() >= best[m.Name].certainty() {
			best[m.Name] = m
		}
	}
	for _, name := range slices.Sorted(maps.Keys(best)) {
		if m := best[name]; m.Hint() != "" && (isWhole || m.Package != "") {
			hints = append(hints, m.Hint())
		}
	}
	return hints
}

// RoleFinder returns an analyzer whose result is that of [Settings.MatchRoles].
func (s Settings) RoleFinder() *analysis.Analyzer {
	a := &analysis.Analyzer{
		Name: "roles", Doc: "look up the functions that the settings declare", ResultType: reflect.TypeFor[[]RoleMatch](),
		Run: func(pass *analysis.Pass) (any, error) { return s.MatchRoles(pass.Pkg), nil },
	}
	a.Flags.String("roles", fmt.Sprintf("%#v", s.Roles), "") // for the keys of the command's cache
	return a
}

// MatchRoles looks up each declared function in a package and in all below it.
func (s Settings) MatchRoles(pkg *types.Package) (matches []RoleMatch) {
	if len(s.Roles) == 0 {
		return nil
	}
	packages := map[string]*types.Package{}
	gather(pkg, packages)
	for _, d := range s.Roles {
		matches = append(matches, matchRole(d, pkg, packages))
	}
	return matches
}

func gather(pkg *types.Package, packages map[string]*types.Package) {
	if packages[pkg.Path()] == nil && pkg.Complete() {
		packages[pkg.Path()] = pkg
		for _, imported := range pkg.Imports() {
			gather(imported, packages)
		}
	}
}

func matchRole(d models.Declaration, own *types.Package, packages map[string]*types.Package) RoleMatch {
	m := RoleMatch{Name: d.Name}
	splits := splitName(d.Name)
	for _, split := range splits {
		pkg := packages[split.path]
		if pkg == nil {
			continue
		}
		functions := functionsOf(pkg)
		if fn := functions[split.name]; fn != nil {
			return RoleMatch{Name: d.Name, Package: split.path, Found: true, Misfit: d.Misfit(fn)}
		}
		if nearest := nearestFunction(split.name, slices.Sorted(maps.Keys(functions))); nearest != "" {
			m.Nearest = split.path + "." + nearest
		}
		if pkg == own || token.IsExported(split.name) { // an importer may not see the rest
			m.Package = split.path
		}
		return m
	}
	for _, split := range splits {
		var candidates []string
		for _, importPath := range slices.Sorted(maps.Keys(packages)) {
			pkg := packages[importPath]
			isNear := pkg.Name() == path.Base(split.path) || Nearest(split.path, []string{importPath}) != ""
			if isNear && functionsOf(pkg)[split.name] != nil {
				candidates = append(candidates, importPath)
			}
		}
		if len(candidates) > 0 {
			m.Nearest = cmp.Or(Nearest(split.path, candidates), candidates[0]) + "." + split.name
		}
	}
	return m
}

// nearestFunction also finds a method that is named without its type.
func nearestFunction(name string, known []string) string {
	if i := slices.IndexFunc(known, func(method string) bool { return strings.HasSuffix(method, "."+name) }); i >= 0 {
		return known[i]
	}
	return Nearest(name, known)
}

type nameSplit struct{ path, name string }

// splitName reads a full name as that of a function and of a method. An import path may have dots too.
func splitName(name string) (splits []nameSplit) {
	for end := len(name); len(splits) < 2; {
		end = strings.LastIndex(name[:end], ".")
		if end <= strings.LastIndex(name, "/") {
			break
		}
		splits = append(splits, nameSplit{name[:end], name[end+1:]})
	}
	return splits
}

// functionsOf returns a package's functions and methods, by their names in it.
func functionsOf(pkg *types.Package) map[string]*types.Func {
	functions := map[string]*types.Func{}
	for _, name := range pkg.Scope().Names() {
		obj := pkg.Scope().Lookup(name)
		if fn, ok := obj.(*types.Func); ok {
			functions[name] = fn
		}
		named, ok := obj.Type().(*types.Named)
		if !ok || named.Obj() != obj {
			continue
		}
		methods := named.Methods()
		if abstract, ok := named.Underlying().(*types.Interface); ok {
			methods = abstract.ExplicitMethods()
		}
		for method := range methods {
			functions[name+"."+method.Name()] = method
		}
	}
	return functions
}
