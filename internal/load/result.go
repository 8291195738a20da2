package load

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"go/version"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/genkit"
)

// A Result is the outcome of one run.
type Result struct {
	// Packages are those that the patterns name, sorted by path. Each file is in
	// exactly one: a package's test variant stands for the package, and its
	// external tests are a package of their own.
	Packages []*Package
	// Errors are sorted and have no duplicates.
	Errors []Error
	// ReachesGenkit is whether the imports of any package of the program reach Genkit.
	ReachesGenkit bool
	// Toolchain is the version of the go command, such as "go1.26.8".
	Toolchain string
	// Replaced holds the files that an -overlay in GOFLAGS replaces.
	Replaced Overlay
	// LacksOthers is whether some packages of the main modules that are neither named nor imported did not load.
	LacksOthers bool

	// [Join] leaves out the rest.

	// Genkit is the one that the program is built with.
	Genkit genkit.API
	// Limits lists the bounds of the analysis that were reached in the named packages, or in linking them.
	Limits []link.Limit
	// Program returns all packages of the main modules, and their imports. If the result is from the cache, it must load them first.
	Program func() *link.Program
	// Sources reads them. It needs [Config.WithSources].
	Sources func() *Sources
	// Inspection is nil unless [Config.Inspect] is a file of a named package.
	Inspection *Inspection

	memory memory
	// refused counts the named packages for which the go command gave an error in place of files.
	refused int
}

// A Package is a package that the patterns name.
type Package struct {
	Path, Dir string
	Files     []File
	// Module is nil for the standard library and for files outside a module.
	Module *Module
	// Vendored is whether the package is a copy in a vendor folder.
	Vendored bool
	// Incomplete is set if some or all of the files were not analysed, because
	// of an error in this package or in one that it imports.
	Incomplete bool
	// AnalysedWithoutTests is set if an incomplete package lacks only its test files.
	AnalysedWithoutTests bool

	Findings []finding.Finding
	// Results holds a slice for each other analyzer that had anything to say, by name.
	Results map[string]any
}

// A File is a Go file of a package.
type File struct {
	Path string
	// SHA256 is the hash of the content that was analysed.
	SHA256 [sha256.Size]byte
}

// A Module is the module of a package.
type Module struct {
	Path, Dir string
	// Main is whether it is the module being worked on, or one of the workspace.
	Main bool
}

// An Error says why something could not be analysed. File is absolute, or ""
// if there is no position. Package is "" for a pattern that matches nothing.
type Error struct {
	Package, File string
	Line, Column  int
	Message       string
	// MissingImport is the import path that the go command could not find, if that is the error.
	MissingImport string
	// MayBeTooNew marks an error in code for a newer Go than statuslint was built with.
	MayBeTooNew bool
}

// Error gives the message, after the position or else the package.
func (e Error) Error() string {
	switch {
	case e.File != "" && e.Line > 0:
		return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Message)
	case e.File != "" || e.Package != "":
		return cmp.Or(e.File, e.Package) + ": " + e.Message
	}
	return e.Message
}

func compareErrors(a, b Error) int {
	return cmp.Or(
		cmp.Compare(a.File, b.File),
		cmp.Compare(a.Line, b.Line),
		cmp.Compare(a.Column, b.Column),
		cmp.Compare(a.Package, b.Package),
		cmp.Compare(a.Message, b.Message),
	)
}

func (r *Result) sort() {
	slices.SortStableFunc(r.Packages, func(a, b *Package) int { return cmp.Compare(a.Path, b.Path) })
	slices.SortFunc(r.Errors, compareErrors)
	r.Errors = slices.Compact(r.Errors)
}

// Join returns the results of several runs as one. Its Toolchain is the newest of theirs.
func Join(results []*Result) *Result {
	joined := &Result{Replaced: Overlay{}}
	for _, r := range results {
		joined.Packages = append(joined.Packages, r.Packages...)
		joined.Errors = append(joined.Errors, r.Errors...)
		joined.ReachesGenkit = joined.ReachesGenkit || r.ReachesGenkit
		joined.LacksOthers = joined.LacksOthers || r.LacksOthers
		joined.refused += r.refused
		maps.Copy(joined.Replaced, r.Replaced)
		if version.Compare(r.Toolchain, joined.Toolchain) >= 0 {
			joined.Toolchain = r.Toolchain
		}
	}
	joined.sort()
	return joined
}

// ModuleDirs returns the folders of the packages' modules, sorted.
func (r *Result) ModuleDirs() []string {
	var dirs []string
	for _, p := range r.Packages {
		if p.Module != nil {
			dirs = append(dirs, p.Module.Dir)
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// Findings returns the findings of all checks, sorted and without duplicates.
func (r *Result) Findings() []finding.Finding {
	var all []finding.Finding
	for _, p := range r.Packages {
		all = append(all, p.Findings...)
	}
	return finding.Unique(all)
}

// Results returns the results of an analyzer that is no check, package after package.
func Results[T any](r *Result, a *analysis.Analyzer) []T {
	var all []T
	for _, p := range r.Packages {
		if result, ok := p.Results[a.Name]; ok {
			all = append(all, result.([]T)...)
		}
	}
	return all
}
