package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"

	"github.com/statuslint/statuslint/internal/baseline"
	"github.com/statuslint/statuslint/internal/config"
	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/fix"
	"github.com/statuslint/statuslint/internal/load"
)

// lintFlags are the flags of the command without a subcommand.
type lintFlags struct {
	load                    loadFlags
	checks                  checkFlags
	fix, diff, unsafe       bool
	format                  string
	baseline, writeBaseline string
	version                 bool
}

func (f *lintFlags) flagSet() *flag.FlagSet {
	flags := newFlagSet()
	f.load.register(flags)
	f.checks.register(flags)
	flags.BoolVar(&f.fix, "fix", false, "")
	flags.BoolVar(&f.diff, "diff", false, "")
	flags.BoolVar(&f.unsafe, "unsafe", false, "")
	flags.StringVar(&f.format, "format", textFormat, "")
	flags.StringVar(&f.baseline, "baseline", "", "")
	flags.StringVar(&f.writeBaseline, "write-baseline", "", "")
	flags.BoolVar(&f.version, "version", false, "")
	return flags
}

func (f *lintFlags) parse(args []string) (patterns []string, err error) {
	if patterns, err = parseFlags(f.flagSet(), args); err != nil {
		return nil, err
	}
	switch {
	case formats[f.format] == nil:
		return nil, fmt.Errorf("unknown format %q; %s", f.format, config.Advice(f.format, slices.Sorted(maps.Keys(formats))))
	case f.diff && f.format != textFormat:
		return nil, fmt.Errorf("-diff prints a patch, so it cannot go with -format=%s", f.format)
	case f.diff && f.writeBaseline != "":
		return nil, errors.New("-diff writes nothing, so it cannot go with -write-baseline")
	case f.baseline != "" && f.writeBaseline != "":
		return nil, errors.New("-baseline cannot go with -write-baseline; the second records all findings by itself")
	}
	return patterns, nil
}

// A linter is one run of the checks.
type linter struct {
	*console
	flags    lintFlags
	config   load.Config
	settings settings
	// baseline is that of -baseline or of -write-baseline, or nil.
	baseline *baseline.Baseline
}

func lint(ctx context.Context, c *console, args []string) (findings bool, err error) {
	l := &linter{console: c}
	patterns, err := l.flags.parse(args)
	if err != nil {
		return false, err
	}
	if l.flags.version {
		return version(ctx, c, patterns)
	}
	if err := l.prepare(patterns); err != nil {
		return false, err
	}

	switch {
	case l.flags.diff: // with -fix too, as under go vet
		return l.diff(ctx)
	case l.flags.fix:
		return l.fix(ctx)
	}
	return l.lint(ctx)
}

func (l *linter) lint(ctx context.Context) (findings bool, err error) {
	result, err := l.load(ctx, l.config)
	if err != nil {
		return false, err
	}
	return l.conclude(result, l.remaining(result))
}

// prepare reads all of the user's files, so that a fault in one shows before the slow part.
func (l *linter) prepare(patterns []string) (err error) {
	if l.config, err = l.flags.load.config(l.console, patterns); err != nil {
		return err
	}
	if l.settings, err = readSettings(l.dir); err != nil {
		return err
	}
	l.settings.Settings = l.flags.checks.override(l.settings.Settings)
	l.config.Analyzers = l.settings.analyzers()
	return l.openBaseline()
}

// wanted returns the findings that are neither excluded nor known to -baseline.
func (l *linter) wanted(findings []finding.Finding) []finding.Finding {
	findings = l.settings.included(findings)
	if l.flags.baseline != "" {
		return l.baseline.Filter(findings)
	}
	return findings
}

// remaining returns the wanted findings, with the safety of their fixes settled.
func (l *linter) remaining(result *load.Result) []finding.Finding {
	return fix.Settle(result, l.wanted(result.Findings()))
}

// conclude prints, or records in the baseline, what remains in the code on disk.
func (l *linter) conclude(result *load.Result, remaining []finding.Finding) (findings bool, err error) {
	l.reportLoad(result)
	l.settings.noteUnread(l.console, result)
	if l.flags.writeBaseline != "" && l.saveBaseline(result, remaining) {
		remaining = nil
	}
	if err := formats[l.flags.format](l.console, l.report(result, remaining)); err != nil {
		return false, err
	}
	known := 0
	if l.flags.baseline != "" {
		all := l.settings.included(result.Findings())
		l.noteUnknownChecks()
		l.noteStale(result, all)
		known = len(all) - len(remaining)
	}
	l.summarise(remaining, known)
	return len(remaining) > 0, nil
}
