package load

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/finding"
)

// A Result is the outcome of one run.
type Result struct {
	// Packages are those that the patterns name, sorted by path. Each file is in
	// exactly one: a package's test variant stands for the package, and its
	// external tests are a package of their own.
	Packages []*Package
	// Errors are sorted and have no duplicates.
	Errors []Error
	// ReachesGenkit is whether the imports of any named package reach Genkit.
	ReachesGenkit bool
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

	// results holds a slice for each analyzer that had anything to say, by name.
	results map[string]any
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

// Findings returns the findings of all checks, sorted and without duplicates.
func (r *Result) Findings() []finding.Finding {
	var all []finding.Finding
	for _, p := range r.Packages {
		for _, result := range p.results {
			findings, _ := result.([]finding.Finding)
			all = append(all, findings...)
		}
	}
	slices.SortStableFunc(all, finding.Compare)
	return slices.CompactFunc(all, func(a, b finding.Finding) bool { return finding.Compare(a, b) == 0 })
}

// Results returns the results of one analyzer, package after package.
func Results[T any](r *Result, a *analysis.Analyzer) []T {
	var all []T
	for _, p := range r.Packages {
		if result, ok := p.results[a.Name]; ok {
			all = append(all, result.([]T)...)
		}
	}
	return all
}
