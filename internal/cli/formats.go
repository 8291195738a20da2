package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/load"
	"github.com/statuslint/statuslint/internal/report"
)

const textFormat = "text"

// formats holds the values of -format.
var formats = map[string]func(*console, report.Report) error{
	textFormat: func(c *console, r report.Report) error {
		if screen, isTerminal := screenOf(c.stdout); isTerminal {
			return c.print(func(w io.Writer) error { return r.Terminal(w, screen) })
		}
		return c.print(r.Lines)
	},
	"json":   func(c *console, r report.Report) error { return c.print(r.JSON) },
	"sarif":  func(c *console, r report.Report) error { return c.print(fromRepository(r).SARIF) },
	"github": func(c *console, r report.Report) error { return c.print(fromRepository(r).GitHub) },
}

func (l *linter) report(result *load.Result, findings []finding.Finding) report.Report {
	importPaths := map[string]string{}
	for _, pkg := range result.Packages {
		// External tests share the folder of their package.
		importPaths[pkg.Dir] = strings.TrimSuffix(pkg.Path, "_test")
	}
	return report.Report{
		Dir: l.dir, Findings: findings,
		Version: moduleVersion(), Checks: l.config.Analyzers, Problems: l.problems, Unsafe: l.flags.unsafe, ImportPaths: importPaths,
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

// summarise closes a run that a person is watching. Known counts the findings in the baseline.
func (l *linter) summarise(findings []finding.Finding, known int) {
	if _, isTerminal := screenOf(l.stdout); !isTerminal || l.flags.format != textFormat || l.flags.writeBaseline != "" {
		return
	}
	summary := report.Summary(findings)
	if known > 0 {
		summary += fmt.Sprintf(" The baseline hides %d.", known)
	}
	if len(l.problems) > 0 {
		summary += fmt.Sprintf(" %s above: the result is incomplete.", report.Count(len(l.problems), "error", "errors"))
	}
	_, _ = fmt.Fprintln(l.stderr, summary) // there is nowhere left to complain
}
