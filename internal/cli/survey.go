package cli

import (
	"context"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/internal/endpoints"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/genkit"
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
		if len(p.settings.Analyzers(analyzers.All())) == 0 { // every check is off
			p.config.Analyzers = []*analysis.Analyzer{errflow.New(p.settings.Roles)}
		}
	}
	return l, nil
}

// keepSources has the next load keep what [linter.endpointsOf] needs.
func (l *linter) keepSources() {
	for _, p := range l.parts {
		p.config.WithSources = true
	}
}

// loadProgram loads code whose tests need not compile.
func (l *linter) loadProgram(ctx context.Context) error {
	if err := l.load(ctx); err != nil || len(l.result().Errors) == 0 || !l.flags.load.tests {
		return err
	}
	for _, p := range l.parts {
		p.config.Tests = false
	}
	return l.load(ctx)
}

// endpointsOf lists those of all parts, each with the Genkit that pick makes of its own.
func (l *linter) endpointsOf(picks ...func(genkit.API) genkit.API) [][]endpoints.Endpoint {
	all := make([][]endpoints.Endpoint, len(picks))
	for _, p := range l.parts {
		program := endpoints.NewProgram(p.result.Sources, p.settings.Roles)
		for i, pick := range picks {
			found, limits := program.Endpoints(pick(p.result.Program.Genkit))
			all[i] = endpoints.Merge(append(all[i], found...))
			for _, limit := range limits {
				if i == 0 {
					l.note(report.Problem{File: limit.At.Filename, Line: limit.At.Line, Message: limit.Message})
				}
			}
		}
	}
	return all
}
