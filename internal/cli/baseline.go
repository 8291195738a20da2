package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/analyzers"
	"github.com/statuslint/statuslint/internal/baseline"
	"github.com/statuslint/statuslint/internal/config"
	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/report"
	"github.com/statuslint/statuslint/internal/userfile"
)

// maxStaleShown bounds the stale entries that are listed one by one.
const maxStaleShown = 10

// openBaseline opens the one baseline of the run: that of a flag, or else of the working directory's settings.
func (l *linter) openBaseline(top settings) (err error) {
	const example = "statuslint-baseline.json"
	if err := cmp.Or(checkFileName("-baseline", example, l.flags.baseline), checkFileName("-write-baseline", example, l.flags.writeBaseline)); err != nil {
		return err
	}
	path := top.baselinePath()
	switch {
	case l.flags.writeBaseline != "":
		l.baseline, err = l.openToWrite(l.absolute(l.flags.writeBaseline))
		return err
	case l.flags.baseline != "":
		path = l.absolute(l.flags.baseline)
	case l.flags.hasBaseline:
		return nil
	default:
		l.noteOtherBaselines(path)
	}
	if path == "" {
		return nil
	}
	l.baseline, err = baseline.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &userfile.Error{Path: path, Err: errors.New("no such file; make the baseline with -write-baseline")}
	}
	return err
}

// noteOtherBaselines names the settings of nested modules whose baseline is not that of the run.
func (l *linter) noteOtherBaselines(path string) {
	seen := map[string]bool{path: true, "": true}
	for _, p := range l.parts {
		if other := p.settings.baselinePath(); !seen[other] {
			seen[other] = true
			l.note(report.Problem{File: p.settings.file, Message: "its baseline is not read, since a run has only that of -baseline or of the working directory's settings"})
		}
	}
}

// checkFileName catches a forgotten name, whose place the next argument has taken.
func checkFileName(flag, example, name string) error {
	isSource := strings.HasSuffix(name, ".go") || filepath.Base(name) == "go.mod"
	if isSource || strings.HasPrefix(name, "-") || strings.HasSuffix(name, "...") {
		return fmt.Errorf("%s takes the name of a file, such as %s, not %s", flag, example, name)
	}
	return nil
}

// openToWrite returns the baseline to update. Writing it again is how a damaged one is mended.
func (c *console) openToWrite(path string) (*baseline.Baseline, error) {
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return nil, &userfile.Error{Path: path, Err: fmt.Errorf("cannot be written: %w", userfile.Cause(err))}
	}
	switch info, err := os.Stat(path); {
	case err != nil || info.Mode().IsRegular() && info.Size() == 0:
		return baseline.New(path), nil
	case !info.Mode().IsRegular():
		return nil, &userfile.Error{Path: path, Err: errors.New("cannot be written: not a regular file")}
	}
	existing, err := baseline.Read(path)
	if errors.Is(err, baseline.ErrDamaged) {
		c.note(report.Problem{File: path, Message: "not a valid baseline, so nothing in it will be kept"})
		return baseline.New(path), nil
	}
	return existing, err
}

// saveBaseline reports whether it recorded the findings.
func (l *linter) saveBaseline(findings []finding.Finding) bool {
	name := report.Path(l.dir, l.baseline.Path)
	if len(l.problems) > 0 {
		l.notef("%s was not written, since after these errors it might lack findings", name)
		return false
	}
	kept := l.baseline.Update(findings, l.coverage()...)
	if err := l.baseline.Write(); err != nil {
		l.fail(err)
		return false
	}
	message := fmt.Sprintf("wrote %s to %s", report.Count(len(findings), "finding", "findings"), name)
	if kept > 0 {
		message += fmt.Sprintf(", and kept %d of files or checks that this run did not cover", kept)
	}
	l.notef("%s", message)
	return true
}

// reviewBaseline notes the entries that hide nothing, and returns how many findings there are without it.
func (l *linter) reviewBaseline() int {
	var all []finding.Finding
	for _, p := range l.parts {
		all = append(all, p.settings.Apply(p.result.Findings())...)
	}
	all = finding.Unique(all)
	l.noteUnknownChecks()
	l.noteStale(all)
	return len(all)
}

// noteUnknownChecks is no error, since a later release may have written the entries.
func (l *linter) noteUnknownChecks() {
	seen := config.CheckNames(analyzers.All())
	for _, entry := range l.baseline.Entries() {
		if !slices.Contains(seen, entry.Check) {
			seen = append(seen, entry.Check)
			l.note(report.Problem{File: l.baseline.Path, Line: entry.Line, Message: fmt.Sprintf("this statuslint has no check %q, so its entries hide nothing", entry.Check)})
		}
	}
}

func (l *linter) noteStale(findings []finding.Finding) {
	stale := l.baseline.Stale(findings, l.coverage()...)
	if len(stale) == 0 {
		return
	}
	for _, entry := range stale[:min(len(stale), maxStaleShown)] {
		place := entry.File
		if entry.Scope != "" {
			place += ", " + entry.Scope
		}
		gone := report.Count(entry.Count, entry.Check+" finding is", entry.Check+" findings are")
		l.note(report.Problem{File: l.baseline.Path, Line: entry.Line, Message: fmt.Sprintf("stale entry: %s gone from %s", gone, place)})
	}
	l.notef("the baseline has %s, which could hide new findings; update it with -write-baseline %s",
		report.Count(len(stale), "stale entry", "stale entries"), report.Path(l.dir, l.baseline.Path))
}

// coverage returns what each part looked at.
func (l *linter) coverage() []baseline.Coverage {
	var all []baseline.Coverage
	for _, p := range l.parts {
		covered := baseline.Coverage{Checks: config.CheckNames(p.config.Analyzers)}
		for _, pkg := range p.result.Packages {
			for _, file := range pkg.Files {
				if !pkg.Incomplete {
					covered.Files = append(covered.Files, file.Path)
				}
			}
		}
		all = append(all, covered)
	}
	return all
}
