package fix

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"github.com/statuslint/statuslint/internal/load"
)

// isBroken reports whether a package has errors.
func isBroken(result *load.Result, pkg string) bool {
	return slices.ContainsFunc(result.Errors, func(e load.Error) bool { return e.Package == pkg })
}

// newErrors lists the errors that fixes caused. Those of a package that was
// broken before do not count: their places and words move with the code.
func newErrors(before, after *load.Result) []load.Error {
	errors := slices.DeleteFunc(slices.Clone(after.Errors), func(e load.Error) bool {
		return e.Package != "" && isBroken(before, e.Package) || slices.Contains(before.Errors, e)
	})
	// The loader keeps quiet about errors that may stem from a broken import.
	for _, pkg := range after.Packages {
		wasComplete := func(old *load.Package) bool { return old.Path == pkg.Path && !old.Incomplete }
		if len(errors) == 0 && pkg.Incomplete && slices.ContainsFunc(before.Packages, wasComplete) {
			errors = append(errors, load.Error{Package: pkg.Path, Message: "it no longer type-checks"})
		}
	}
	return errors
}

// checkImporters type-checks what the changed files can break and the analysis
// does not cover: packages that the patterns do not name, and tests that are off.
func (p *planner) checkImporters(ctx context.Context, contents map[*file]string) ([]load.Error, error) {
	changed := map[string]bool{}
	for f := range contents {
		for _, name := range f.names {
			changed[filepath.Dir(name)] = true
		}
	}
	affected := p.project.affectedBy(changed)
	if p.opts.Load.Tests {
		for _, pkg := range p.first.Packages {
			delete(affected, pkg.Path)
		}
	}
	if len(affected) == 0 {
		return nil, nil
	}

	cfg := p.opts.Load
	cfg.Patterns, cfg.Tests, cfg.Analyzers = slices.Sorted(maps.Keys(affected)), true, nil
	cfg.Overlay, cfg.Session = p.overlay(contents), nil // other packages would evict the session's
	after, err := load.Run(ctx, cfg)
	if err != nil || len(after.Errors) == 0 {
		return nil, err
	}
	cfg.Overlay = p.opts.Load.Overlay
	before, err := load.Run(ctx, cfg)
	if err != nil {
		return nil, err
	}
	return newErrors(before, after), nil
}
