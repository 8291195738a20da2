package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/analyzers/deprecated"
	"github.com/statuslint/statuslint/internal/config"
	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/report"
	"github.com/statuslint/statuslint/internal/userfile"
)

const (
	textFormat = "text"
	fullFormat = "full"
)

// formats holds the values of -format.
var formats = map[string]func(*console, report.Report) error{
	textFormat: func(c *console, r report.Report) error {
		if _, isTerminal := screenOf(c.stdout); isTerminal {
			return c.printFull(r)
		}
		return c.print(r.Lines)
	},
	fullFormat: (*console).printFull,
	"json":     func(c *console, r report.Report) error { return c.print(r.JSON) },
	"sarif":    func(c *console, r report.Report) error { return c.print(fromRepository(r).SARIF) },
	"github":   func(c *console, r report.Report) error { return c.print(fromRepository(r).GitHub) },
}

// printFull shows each finding with its code, path and fix. A pipe or a file gets the default width and no colour.
func (c *console) printFull(r report.Report) error {
	screen, _ := screenOf(c.stdout)
	return c.print(func(w io.Writer) error { return r.Terminal(w, screen) })
}

func (l *linter) report(findings []finding.Finding) report.Report {
	result, importPaths := l.result(), map[string]string{}
	for _, pkg := range result.Packages {
		// External tests share the folder of their package.
		importPaths[pkg.Dir] = strings.TrimSuffix(pkg.Path, "_test")
	}
	ranNowhere := func(a *analysis.Analyzer) bool {
		return !slices.ContainsFunc(l.parts, func(p *part) bool { return slices.Contains(config.CheckNames(p.config.Analyzers), a.Name) })
	}
	return report.Report{
		Dir: l.dir, Findings: findings, Overlay: result.Replaced,
		Version: moduleVersion(), Checks: slices.DeleteFunc(analyzers.All(), ranNowhere), Problems: l.problems, Unsafe: l.includesUnsafe(), ImportPaths: importPaths,
	}
}

// fromRepository makes paths start at the repository's root in a GitHub Actions
// job. GitHub looks them up from there, whatever the step's working directory.
func fromRepository(r report.Report) report.Report {
	workspace, err := os.Stat(os.Getenv("GITHUB_WORKSPACE"))
	if err != nil {
		return r
	}
	checkout := "" // it may lie below the workspace
	for dir := r.Dir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		// A submodule's .git is a file.
		if git, err := os.Stat(filepath.Join(dir, ".git")); err == nil && git.IsDir() && checkout == "" {
			checkout = dir
		}
		if here, err := os.Stat(dir); err == nil && os.SameFile(here, workspace) {
			r.Dir = cmp.Or(checkout, dir)
			break
		}
	}
	return r
}

// appendSummary adds the report to the file of -summary, as GitHub expects of a step.
func (l *linter) appendSummary(write func(io.Writer) error) error {
	if l.flags.summary == "" {
		return nil
	}
	path := l.absolute(l.flags.summary)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err == nil {
		err = cmp.Or(write(file), file.Close())
	}
	if err != nil {
		return &userfile.Error{Path: path, Err: fmt.Errorf("cannot be written: %w", userfile.Cause(err))}
	}
	return nil
}

// summarise closes a report that a person reads. Known counts the findings in the baseline.
func (l *linter) summarise(findings []finding.Finding, known int) {
	_, isTerminal := screenOf(l.stdout)
	isFull := l.flags.format == fullFormat || l.flags.format == textFormat && isTerminal
	if !isFull || l.flags.writeBaseline != "" {
		return
	}
	summary := report.Summary(findings)
	if slices.ContainsFunc(findings, migratesNewError) {
		summary += " Run statuslint upgrade -fix first: -fix alone keeps no 4xx message public."
	}
	if known > 0 {
		summary += fmt.Sprintf(" The baseline hides %d.", known)
	}
	if len(l.problems) > 0 {
		summary += fmt.Sprintf(" %s above: the result is incomplete.", report.Count(len(l.problems), "error", "errors"))
	}
	// Not on stderr, whose lines a CI log may put among the findings.
	if err := l.printText(summary + "\n"); err != nil {
		l.fail(err)
	}
}

func migratesNewError(f finding.Finding) bool {
	return f.Check == deprecated.Analyzer.Name && f.Fix != nil && strings.Contains(f.Code, "NewError")
}
