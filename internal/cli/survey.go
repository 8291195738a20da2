package cli

import (
	"cmp"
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

// survey answers a question about each part, or takes the answer from the cache.
func survey[T any](ctx context.Context, l *linter, question string, answer func(*part) T) (answers []T, err error) {
	done := make(chan error, 1)
	var found []T
	go func() {
		done <- driver.Protect("the search for endpoints", func() {
			for _, p := range l.parts {
				found = append(found, load.Derive(ctx, p.result, question, func() T { return answer(p) }))
			}
		})
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		return found, cmp.Or(ctx.Err(), err)
	}
}

// code reads the code of a part for the search for endpoints. It is called at most once for each result.
func (p *part) code() *endpoints.Program {
	sources := p.result.Sources()
	p.result.Sources, p.result.Program = nil, nil // they hold the loader
	return endpoints.NewProgram(sources, p.settings.Roles)
}

// endpointsOf lists those of all parts, once for each function that picks a Genkit, given the part's own. The question names those functions.
func (l *linter) endpointsOf(ctx context.Context, question string, picks ...func(genkit.API) genkit.API) ([][]endpoints.Endpoint, error) {
	type found struct {
		Lists  [][]endpoints.Endpoint
		Limits []endpoints.Limit
	}
	parts, err := survey(ctx, l, question, func(p *part) (f found) {
		var apis []genkit.API
		for _, pick := range picks {
			apis = append(apis, pick(p.result.Genkit))
		}
		f.Lists, f.Limits = p.code().Endpoints(apis...)
		return f
	})
	if err != nil {
		return nil, err
	}
	all := make([][]endpoints.Endpoint, len(picks))
	var limits []endpoints.Limit
	for _, f := range parts {
		for i, list := range f.Lists {
			all[i] = endpoints.Merge(append(all[i], list...))
		}
		limits = append(limits, f.Limits...)
	}
	for _, limit := range limits {
		l.note(report.Problem{File: limit.At.Filename, Line: limit.At.Line, Message: limit.Message})
	}
	return all, nil
}
