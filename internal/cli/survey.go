package cli

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/internal/driver"
	"github.com/statuslint/statuslint/internal/endpoints"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/genkit"
	"github.com/statuslint/statuslint/internal/load"
	"github.com/statuslint/statuslint/internal/report"
)

// This file holds what flows, contract and upgrade share. They load as a lint does, and so use its cache.

// newSurvey returns a run that has the settings of a lint, and is not yet loaded.
func newSurvey(c *console, flags lintFlags, patterns []string) (*linter, error) {
	if err := c.enter(flags.load.dir, patterns...); err != nil {
		return nil, err
	}
	l := &linter{flags: flags, run: flags.load.newRun(c, patterns, func(string) bool { return false })}
	for _, p := range l.parts {
		if err := l.configure(p); err != nil {
			return nil, err
		}
		p.config.WithSources = true
		if len(p.settings.Analyzers(analyzers.All())) == 0 { // every check is off
			p.config.Analyzers = []*analysis.Analyzer{errflow.New(p.settings.Roles)}
		}
	}
	return l, nil
}

// loadProgram loads code whose tests need not compile.
func (l *linter) loadProgram(ctx context.Context) error {
	isInTest := func(e load.Error) bool { return strings.HasSuffix(e.File, "_test.go") || e.File == "" }
	if err := l.load(ctx); err != nil || !l.flags.load.tests || !slices.ContainsFunc(l.result().Errors, isInTest) {
		return err
	}
	for _, p := range l.parts {
		p.config.Tests = false
	}
	return l.load(ctx)
}

// search runs a step for the code of each part.
func (l *linter) search(ctx context.Context, step func(*part, *endpoints.Program)) error {
	done := make(chan error, 1)
	go func() {
		done <- driver.Protect("the search for endpoints", func() {
			for _, p := range l.parts {
				sources := p.result.Sources
				p.result.Sources = nil // it holds the loader
				step(p, endpoints.NewProgram(sources(), p.settings.Roles))
			}
		})
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case err := <-done:
		return err
	}
}

// endpointsOf lists those of all parts, once for each function that picks a Genkit, given the part's own.
func (l *linter) endpointsOf(ctx context.Context, picks ...func(genkit.API) genkit.API) ([][]endpoints.Endpoint, error) {
	all := make([][]endpoints.Endpoint, len(picks))
	var limits []endpoints.Limit
	err := l.search(ctx, func(p *part, program *endpoints.Program) {
		var apis []genkit.API
		for _, pick := range picks {
			apis = append(apis, pick(p.result.Program.Genkit))
		}
		lists, reached := program.Endpoints(apis...)
		for i, found := range lists {
			all[i] = endpoints.Merge(append(all[i], found...))
		}
		limits = append(limits, reached...)
	})
	if err != nil {
		return nil, err
	}
	for _, limit := range limits {
		l.note(report.Problem{File: limit.At.Filename, Line: limit.At.Line, Message: limit.Message})
	}
	return all, nil
}
