package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"

	"github.com/statuslint/statuslint/analyzers/deprecated"
	"github.com/statuslint/statuslint/internal/endpoints"
	"github.com/statuslint/statuslint/internal/genkit"
	"github.com/statuslint/statuslint/internal/upgrade"
)

const upgradeUsage = `statuslint upgrade lists the answers that change with Genkit ` + genkit.StatusVersion + `, and what to do.

Usage: statuslint upgrade [flags] [packages]   the default is ./...

  -fix            once the version is raised: migrate the names, and keep
                  the harmless 4xx messages public
  -diff, -unsafe  print those fixes as a patch; include the unsafe ones
  -format FORMAT  text or json
  -modules        enter the nested modules that require Genkit
  -C DIR          run in DIR
  -tags LIST      build tags, as in the Go tools

Exit code: 0 the list is whole, 1 -diff has a patch, 2 something went wrong.
`

var upgradeFormats = map[string]func(upgrade.Report, io.Writer) error{
	textFormat: upgrade.Report.WriteText,
	"json":     upgrade.Report.WriteJSON,
}

// upgradeGenkit lists what the move to core/status changes for clients, or makes that move.
func upgradeGenkit(ctx context.Context, c *console, args []string) (hasPatch bool, err error) {
	var given lintFlags
	flags := newFlagSet()
	given.load.register(flags)
	flags.StringVar(&given.format, "format", textFormat, "")
	flags.BoolVar(&given.fix, "fix", false, "")
	flags.BoolVar(&given.diff, "diff", false, "")
	flags.BoolFunc("unsafe", "", storeAt(&given.unsafe))
	patterns, err := parseFlags(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return false, c.printText(upgradeUsage)
	case err != nil:
		return false, err
	case upgradeFormats[given.format] == nil:
		return false, fmt.Errorf("statuslint upgrade has no format %q; use text or json", given.format)
	case given.diff && given.format != textFormat:
		return false, fmt.Errorf("-diff prints a patch, so it cannot go with -format=%s", given.format)
	}
	l, err := newSurvey(c, given, patterns)
	if err != nil {
		return false, err
	}
	l.only = deprecated.Analyzer.Name
	for _, p := range l.parts {
		p.settings.Settings = p.settings.WithSwitches(map[string]bool{l.only: true}, nil)
		p.config.Analyzers = p.settings.analyzers()
	}
	if err := l.load(ctx); err != nil {
		return false, err
	}
	state := upgrade.State{Genkit: l.oldestGenkit()}
	if (given.fix || given.diff) && state.Genkit.Reached() && !state.Genkit.HasStatus {
		return false, fmt.Errorf("this Genkit has no package core/status to migrate to; first run %s", upgrade.RaiseCommand(state.Genkit))
	}
	both, err := l.endpointsOf(ctx, "before and after", upgrade.Before, upgrade.After)
	if err != nil {
		return false, err
	}
	state.Changes = upgrade.Compare(both[0], both[1], upgrade.Unmoved)
	l.amend = upgrade.KeepPublic(state.Changes)
	switch {
	case given.diff:
		return l.diff(ctx)
	case given.fix:
		if state.Changes, err = l.migrate(ctx, both[0]); err != nil {
			return false, err
		}
	}
	l.reportGaps()
	state.Findings, state.IsFixed = l.remaining(), given.fix
	return false, c.print(func(w io.Writer) error { return upgradeFormats[given.format](upgrade.NewReport(state, c.dir), w) })
}

// oldestGenkit returns that of a part which is still to be raised, or else any.
func (l *linter) oldestGenkit() (api genkit.API) {
	for _, p := range l.parts {
		if own := p.result.Genkit; own.Reached() && (!api.Reached() || !own.HasStatus) {
			api = own
		}
	}
	return api
}

// migrate writes the fixes, and returns how the answers of the new code differ from those before.
func (l *linter) migrate(ctx context.Context, before []endpoints.Endpoint) ([]upgrade.Change, error) {
	outcome, err := l.plan(ctx)
	if err == nil {
		err = outcome.Write(ctx)
	}
	if err != nil {
		return nil, err
	}
	l.reportUnapplied(outcome)
	l.notef("applied %s%s", countChanges(outcome), l.withheld(l.remaining()))
	after, err := l.endpointsOf(ctx, "after", upgrade.After)
	if err != nil {
		return nil, err
	}
	return upgrade.Compare(before, after[0], upgrade.Moves(outcome.Changes)), nil
}
