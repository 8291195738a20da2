package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/fix"
	"github.com/statuslint/statuslint/internal/report"
)

// fix writes the fixes and prints what remains.
func (l *linter) fix(ctx context.Context) (findings bool, err error) {
	outcome, err := l.plan(ctx)
	if err != nil {
		return false, err
	}
	if err := outcome.Write(ctx); err != nil {
		if ctx.Err() != nil {
			return false, err
		}
		// After a failed write the plan's findings are not those on disk.
		l.fail(err)
		return l.lint(ctx)
	}
	l.reportUnapplied(outcome)
	remaining := l.remaining()
	findings, err = l.conclude(remaining)
	l.notef("applied %s%s", countChanges(outcome), l.withheld(remaining))
	return findings, err
}

// diff prints the fixes as a patch.
func (l *linter) diff(ctx context.Context) (hasPatch bool, err error) {
	outcome, err := l.plan(ctx)
	if err != nil {
		return false, err
	}
	l.reportUnapplied(outcome)
	l.reportUncovered()
	var patch strings.Builder
	if err := outcome.Diff(&patch, l.dir); err != nil {
		return false, err
	}
	if err := l.printText(report.Verbatim(patch.String())); err != nil {
		return false, err
	}
	remaining := l.remaining()
	if len(outcome.Changes) > 0 || len(remaining) > 0 {
		l.notef("the patch has %s, and leaves %s%s", countChanges(outcome), report.Count(len(remaining), "finding", "findings"), l.withheld(remaining))
	}
	return len(outcome.Changes) > 0, nil
}

func (l *linter) reportUnapplied(outcome *fix.Outcome) {
	for _, skipped := range outcome.Skipped {
		l.note(report.Problem{File: skipped.Path, Message: "not fixed: " + skipped.Reason})
	}
	for _, dropped := range outcome.Dropped {
		at := dropped.Finding.Span
		l.problem(report.Problem{File: at.File, Line: at.Line, Column: at.Column, Message: fmt.Sprintf(
			"dropped the fix of %s: %s; this is a bug in statuslint, please report it", dropped.Finding.Check, l.shortenPaths(dropped.Reason))})
	}
}

func countChanges(outcome *fix.Outcome) string {
	return report.Count(outcome.Applied, "fix", "fixes") + " in " + report.Count(len(outcome.Changes), "file", "files")
}

// withheld ends the closing line of -fix and -diff.
func (l *linter) withheld(remaining []finding.Finding) string {
	if l.includesUnsafe() {
		return ""
	}
	_, unsafe := report.CountFixes(remaining)
	text := "; " + report.Count(unsafe, "unsafe fix", "unsafe fixes") + " withheld"
	if unsafe > 0 {
		text += " (add -unsafe, and review the result)"
	}
	return text
}
