package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/statuslint/statuslint/internal/baseline"
	"github.com/statuslint/statuslint/internal/config"
	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/report"
)

// lintFlags are the flags of the command without a subcommand.
type lintFlags struct {
	load                    loadFlags
	checks                  checkFlags
	fix, diff               bool
	format                  string
	baseline, writeBaseline string
	// hasBaseline is whether -baseline was given, if only to override the settings with "".
	hasBaseline bool
	// latent and unsafe are nil unless their flag was given.
	latent, unsafe *bool
	summary        string
	version        bool
	exitZero       bool
}

// selectingFlags are those that decide which findings there are. The language server takes them too.
func (f *lintFlags) selectingFlags() *flag.FlagSet {
	flags := newFlagSet()
	f.load.register(flags)
	f.checks.register(flags)
	flags.Func("baseline", "", func(name string) error {
		f.baseline, f.hasBaseline = name, true
		return nil
	})
	flags.BoolFunc("latent", "", storeAt(&f.latent))
	return flags
}

func storeAt(given **bool) func(string) error {
	return func(text string) error {
		value, err := strconv.ParseBool(text)
		*given = &value
		return err
	}
}

func (f *lintFlags) flagSet() *flag.FlagSet {
	flags := f.selectingFlags()
	flags.BoolVar(&f.fix, "fix", false, "")
	flags.BoolVar(&f.diff, "diff", false, "")
	flags.BoolFunc("unsafe", "", storeAt(&f.unsafe))
	flags.StringVar(&f.format, "format", textFormat, "")
	flags.StringVar(&f.summary, "summary", "", "")
	flags.StringVar(&f.writeBaseline, "write-baseline", "", "")
	flags.BoolVar(&f.exitZero, "exit-zero", false, "")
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
	*run
	flags lintFlags
	// baseline is the one that hides findings or, with -write-baseline, the one to write. It may be nil.
	baseline *baseline.Baseline
	// only, if set, is the one check that counts, and amend may change its fixes.
	only  string
	amend func(finding.Finding) finding.Finding
}

func lint(ctx context.Context, c *console, args []string) (findings bool, err error) {
	l := new(linter)
	patterns, err := l.flags.parse(args)
	if err != nil {
		return false, err
	}
	if l.flags.version {
		return version(ctx, c, patterns)
	}
	if err := l.prepare(c, patterns); err != nil {
		return false, err
	}

	switch {
	case l.flags.diff: // with -fix too, as under go vet
		findings, err = l.diff(ctx)
	case l.flags.fix:
		findings, err = l.fix(ctx)
	default:
		findings, err = l.lint(ctx)
	}
	return findings && !l.flags.exitZero, err
}

func (l *linter) lint(ctx context.Context) (findings bool, err error) {
	if err := l.load(ctx); err != nil {
		return false, err
	}
	return l.conclude(l.remaining())
}

// prepare reads all of the user's files, so that a fault in one shows before the slow part.
func (l *linter) prepare(c *console, patterns []string) error {
	if err := c.enter(l.flags.load.dir, patterns...); err != nil {
		return err
	}
	top, err := readSettings(c.dir)
	if err != nil {
		return err
	}
	l.run = l.flags.load.newRun(c, patterns, func(dir string) bool { return top.Exclude.Match(top.Root, filepath.Join(dir, "go.mod")) })
	for _, p := range l.parts {
		if err := l.configure(p); err != nil {
			return err
		}
	}
	if err := checkFileName("-summary", "summary.md", l.flags.summary); err != nil {
		return err
	}
	return l.openBaseline(top)
}

// configure gives a part its settings and analyzers.
func (l *linter) configure(p *part) (err error) {
	if p.settings, err = readSettings(p.config.Dir); err != nil {
		return err
	}
	p.settings.Settings = l.flags.checks.override(p.settings.Settings)
	p.settings.Latent, p.settings.Unsafe = *cmp.Or(l.flags.latent, &p.settings.Latent), *cmp.Or(l.flags.unsafe, &p.settings.Unsafe)
	p.config.Analyzers = p.settings.analyzers()
	return nil
}

// includesUnsafe reports whether the unsafe fixes are asked for in all parts.
func (l *linter) includesUnsafe() bool {
	return !slices.ContainsFunc(l.parts, func(p *part) bool { return !p.settings.Unsafe })
}

// hidesKnown reports whether the findings in the baseline are left out.
func (l *linter) hidesKnown() bool { return l.baseline != nil && l.flags.writeBaseline == "" }

// wanted returns the findings of a part that its settings ask for and the baseline does not hide.
func (l *linter) wanted(p *part, findings []finding.Finding) []finding.Finding {
	findings = p.settings.Reported(p.settings.Apply(findings))
	if l.hidesKnown() {
		return l.baseline.Filter(findings)
	}
	return slices.DeleteFunc(findings, func(f finding.Finding) bool { return l.only != "" && f.Check != l.only })
}

// remaining returns the wanted findings of all parts.
func (l *linter) remaining() []finding.Finding {
	var all []finding.Finding
	for _, p := range l.parts {
		all = append(all, l.wanted(p, p.result.Findings())...)
	}
	return finding.Unique(all)
}

// countLatent counts the latent findings that are not reported.
func (l *linter) countLatent() (count int) {
	for _, p := range l.parts {
		all := p.settings.Apply(p.result.Findings())
		count += len(all) - len(p.settings.Reported(all))
	}
	return count
}

// reportUncovered says what was not analysed, and which settings were not read.
func (l *linter) reportUncovered() {
	l.reportGaps()
	for _, p := range l.parts {
		p.settings.noteUnread(l.console, p.result)
		p.settings.noteIdleRoles(l.console, p)
	}
}

// conclude prints, or records in the baseline, what remains in the code on disk.
// It reports whether any of that fails the run.
func (l *linter) conclude(remaining []finding.Finding) (findings bool, err error) {
	l.reportUncovered()
	if l.flags.writeBaseline != "" && l.saveBaseline(remaining) {
		remaining = nil
	}
	r := l.report(remaining)
	if err := formats[l.flags.format](l.console, r); err != nil {
		return false, err
	}
	known, latent := 0, l.countLatent()
	if l.hidesKnown() {
		known = l.reviewBaseline() - latent - len(remaining)
	}
	l.summarise(remaining, known)
	if latent > 0 {
		l.notef("%s nobody in this program yet; see with -latent", report.Count(latent, "latent finding harms", "latent findings harm"))
	}
	return len(remaining) > report.CountWarnings(remaining), l.appendSummary(fromRepository(r).Markdown)
}
