package load

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/genkit"
	"github.com/statuslint/statuslint/internal/userfile"
)

// A node is a package as go list gives it, with its place in the import graph.
// A package that is built differently for some tests has a node for each way.
type node struct {
	*listedPackage
	// path is the import path without the name of the test.
	path string
	// imports leaves out those that would close a cycle.
	imports    []*unit
	isImported bool
	// named is whether a pattern names the package and the checks run on this node.
	named bool
	// isChecked also holds for the other packages of the main modules, whose helpers and calls may share a finding.
	isChecked bool
	// withoutTests is the package that a test variant stands for.
	withoutTests  *unit
	reachesGenkit bool
	// stable is whether the files belong to the toolchain or the module cache.
	stable bool
}

// A graph is the import graph. It has no cycles.
type graph struct {
	units []*unit
	byID  map[string]*unit
}

func newGraph(listed *listing) *graph {
	g := &graph{byID: make(map[string]*unit, len(listed.packages))}
	for _, p := range listed.packages {
		path, _, _ := strings.Cut(p.ImportPath, " [")
		u := newUnit(node{
			listedPackage: p,
			path:          path,
			named:         !p.DepOnly,
			isChecked:     !p.DepOnly || p.ForTest == "" && p.Module != nil && p.Module.Main,
			stable:        p.Standard || (p.Module != nil && p.Module.Version != "" && within(listed.env.GOMODCACHE, p.Dir)),
		})
		g.byID[p.ImportPath] = u
		g.units = append(g.units, u)
	}
	g.units = slices.DeleteFunc(g.units, g.isTestMain)

	linked := make(map[*unit]bool, len(g.units))
	for _, u := range g.units {
		g.link(u, linked)
		if plain := g.byID[u.path]; u.named && u.ForTest == u.path && plain != nil {
			u.withoutTests, plain.named, plain.isChecked = plain, false, false
		}
	}
	return g
}

// isTestMain reports whether u is the command that go test would generate.
func (g *graph) isTestMain(u *unit) bool {
	tested, ok := strings.CutSuffix(u.ImportPath, ".test")
	return ok && u.Name == "main" && g.byID[tested] != nil && g.byID[tested].Dir == u.Dir
}

// link sets the imports of u and of all that it imports. Its entry in linked is
// false until that is done, which reveals a cycle; go list has reported those.
func (g *graph) link(u *unit, linked map[*unit]bool) {
	if _, started := linked[u]; started {
		return
	}
	linked[u] = false
	u.reachesGenkit = genkit.IsPackage(u.path)
	for _, id := range u.Imports {
		imported := g.byID[id]
		if imported == nil {
			continue // "C"
		}
		if g.link(imported, linked); linked[imported] {
			u.imports, imported.isImported = append(u.imports, imported), true
			u.reachesGenkit = u.reachesGenkit || imported.reachesGenkit
		}
	}
	slices.SortFunc(u.imports, func(a, b *unit) int { return cmp.Compare(a.ImportPath, b.ImportPath) })
	u.imports = slices.Compact(u.imports)
	linked[u] = true
}

// packagesSeenBy maps import paths to packages as they are built for the tests
// of forTest, or outside tests if that is "".
func (g *graph) packagesSeenBy(forTest string) map[string]*types.Package {
	packages := make(map[string]*types.Package, len(g.units))
	for _, u := range g.units {
		if u.ForTest == forTest || (u.ForTest == "" && packages[u.path] == nil) {
			packages[u.path] = u.pkg
		}
	}
	return packages
}

// resolve returns the package that an import declaration names, or nil.
func (n *node) resolve(importPath string) *unit {
	id := cmp.Or(n.ImportMap[importPath], importPath)
	i, ok := slices.BinarySearchFunc(n.imports, id, func(u *unit, id string) int { return cmp.Compare(u.ImportPath, id) })
	if !ok {
		return nil
	}
	return n.imports[i]
}

// files returns the absolute paths of the package's Go files.
func (n *node) files() []string { return n.absolute(n.GoFiles, n.CgoFiles) }

// ignoredFiles returns the Go files that a named package has only in other
// builds. A fix must not collide with the names that they declare.
func (n *node) ignoredFiles() []string {
	switch {
	case !n.named:
		return nil
	case n.ForTest != "":
		return n.absolute(n.IgnoredGoFiles)
	}
	return n.absolute(n.IgnoredGoFiles, n.TestGoFiles)
}

func (n *node) absolute(names ...[]string) []string {
	paths := slices.Concat(names...)
	for i, name := range paths {
		paths[i] = userfile.Absolute(n.Dir, name)
	}
	return paths
}

// missing reports whether go list found no package at this import path.
func (n *node) missing() bool { return n.Error != nil && n.fileCount() == 0 }

// own reports whether the package is the user's: in a module that has no
// version or is replaced by a folder, or in no module at all.
func (n *node) own() bool {
	if n.Module == nil {
		return !n.Standard
	}
	return cmp.Or(n.Module.Replace, n.Module).Version == "" && !n.vendored()
}

// isExternalTest reports whether the package is the p_test of a named package p.
func (n *node) isExternalTest() bool {
	return n.named && n.ForTest != "" && n.path == n.ForTest+"_test"
}

// needsBodies reports whether function bodies are read. All other code cannot
// make a status, and is judged by signature.
func (n *node) needsBodies() bool { return n.named || n.own() || n.reachesGenkit }

// vendored reports whether the package lies in a vendor folder, where a module has no root.
func (n *node) vendored() bool {
	return n.Module != nil && !n.Module.Main && (n.Module.Dir == "" || !within(n.Module.Dir, n.Dir))
}

// goVersion returns the version of the language, or "" for the newest.
func (n *node) goVersion() string {
	if n.Module == nil {
		return ""
	}
	// The go command assumes 1.16 where go.mod does not say.
	return "go" + cmp.Or(n.Module.GoVersion, "1.16")
}

// analysisModule describes the package's module to analyzers.
func (n *node) analysisModule() *analysis.Module {
	if n.Module == nil {
		return nil
	}
	m := &analysis.Module{Path: n.Module.Path, Version: n.Module.Version, Main: n.Module.Main, GoVersion: n.goVersion()}
	if n.own() {
		m.Version = "" // the version of a module replaced by a folder means nothing
	}
	return m
}
