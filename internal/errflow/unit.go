package errflow

import (
	"fmt"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/genkit"
)

// newUnit gathers what the link step needs of a package.
func newUnit(pkg *interpreter.Package, r *interpreter.Result, api genkit.API) *link.Unit {
	u := &link.Unit{
		Path: pkg.Types.Path(), Imports: importsOutsideTests(pkg), IsCommand: pkg.Types.Name() == "main", IsImportable: gotype.IsImportable(pkg.Types),
		Genkit: api, UsesRecovery: r.UsesRecovery,
	}
	for _, use := range r.Uses {
		if !pkg.InTest(use.Node) {
			u.Add(&use.Use, pkg.Step(use.Node, "").Place)
		}
	}
	if models.IsFrameworkCore(pkg.Types) {
		u.Receipts = nil // its handlers and its developer UI serve no flow of their own accord
	}
	for _, g := range r.GivenUp {
		u.Limits = append(u.Limits, link.Limit{Place: g.Place, Message: fmt.Sprintf("%s was not analysed in full: %s", g.Name, g.Reason)})
	}
	var overflowed bool
	u.Bindings, overflowed = r.Bindings()
	if overflowed {
		u.Limits = append(u.Limits, link.Overflow)
	}
	return u
}

func importsOutsideTests(pkg *interpreter.Package) (paths []string) {
	for _, file := range pkg.Files {
		for _, spec := range file.Imports {
			if name := pkg.Info.PkgNameOf(spec); name != nil && !pkg.InTest(file) && !models.IsStandard(name.Imported()) {
				paths = append(paths, name.Imported().Path())
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
