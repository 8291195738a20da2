package cli

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/fix"
	"github.com/statuslint/statuslint/internal/load"
)

// plan fixes all parts in memory, and sets their results to those of the fixed code.
// One module may import another, so they take turns until none has a fix left.
func (l *linter) plan(ctx context.Context) (*fix.Outcome, error) {
	if l.flags.load.modules {
		// A module that cannot be loaded must not stop the others.
		if err := l.load(ctx); err != nil {
			return nil, err
		}
	}
	all, changes := new(fix.Outcome), map[string]fix.Change{}
	outcomes := make([]*fix.Outcome, len(l.parts))
	for turn, settled := 0, 0; settled < len(l.parts); turn++ {
		if turn == fix.MaxRounds*len(l.parts) {
			return nil, errors.New("the fixes of these modules keep leading to further ones; this is a bug in statuslint, please report it")
		}
		i := turn % len(l.parts)
		outcome, err := l.planPart(ctx, l.parts[i], changes)
		if err != nil {
			return nil, err
		}
		for _, change := range outcome.Changes {
			if earlier, ok := changes[change.Path]; ok {
				change.Before = earlier.Before
			}
			changes[change.Path], settled = change, 0
		}
		settled++
		all.Applied += outcome.Applied
		outcomes[i], l.parts[i].result = outcome, outcome.Result
	}
	for _, path := range slices.Sorted(maps.Keys(changes)) {
		all.Changes = append(all.Changes, changes[path])
	}
	for _, outcome := range outcomes {
		all.Dropped, all.Skipped = append(all.Dropped, outcome.Dropped...), append(all.Skipped, outcome.Skipped...)
	}
	return all, nil
}

// planPart fixes one part on top of the changes so far.
func (l *linter) planPart(ctx context.Context, p *part, changes map[string]fix.Change) (*fix.Outcome, error) {
	options := fix.Options{
		Load: p.config, Unsafe: p.settings.Unsafe, Amend: l.amend,
		Keep: func(findings []finding.Finding) []finding.Finding { return l.wanted(p, findings) },
	}
	options.Load.Overlay = load.Overlay{}
	for path, change := range changes {
		options.Load.Overlay[path] = change.After
	}
	stop := l.showProgress(&options.Load)
	outcome, err := fix.Plan(p.context(ctx), options)
	stop()
	if err != nil {
		l.suggestModules()
	}
	return outcome, err
}
