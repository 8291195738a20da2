package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/statuslint/statuslint/internal/config"
	"github.com/statuslint/statuslint/internal/driver"
	"github.com/statuslint/statuslint/internal/genkit"
	"github.com/statuslint/statuslint/internal/load"
	"github.com/statuslint/statuslint/internal/report"
)

// maxNamesShown bounds the import paths that one line lists.
const maxNamesShown = 5

// reportLoad says what could not be analysed, and whether Genkit was found at all.
func (r *run) reportLoad(result *load.Result) {
	for _, cause := range result.Causes() {
		first := cause[0]
		message := r.describe(first) + describeOthers(cause)
		if first.MayBeTooNew {
			message += "; " + driver.Reinstall(result.Toolchain)
		}
		r.problem(report.Problem{File: first.File, Line: first.Line, Column: first.Column, Message: message})
	}
	complete, named := result.CountAnalysed()
	packages := report.Count(named, "package", "packages")
	switch {
	case len(result.Packages) == 0:
	case complete < named && r.lostModules > 0:
		r.notef("analysed %d of %s, not counting %s that did not load", complete, packages, report.Count(r.lostModules, "module", "modules"))
	case complete < named:
		r.notef("analysed %d of %s", complete, packages)
	case len(result.Errors) > 0 || r.lostModules > 0:
		r.notef("analysed %s, but the result may be incomplete because of the errors above", packages)
	case !result.ReachesGenkit:
		r.notef("no package imports Genkit, directly or through others, so there is little to check")
	}
}

// describeOthers stands for the errors of a cause after its first.
func describeOthers(cause load.Cause) string {
	switch imports := cause.MissingImports(); {
	case len(imports) > 1:
		return " (likewise " + listSome(imports[1:]) + ")"
	case len(cause) > 1:
		return " (and " + report.Count(len(cause)-1, "more place", "more places") + ")"
	}
	return ""
}

// listSome joins the first names, and counts the others.
func listSome(names []string) string {
	if len(names) <= maxNamesShown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:maxNamesShown], ", "), len(names)-maxNamesShown)
}

// describe adds what statuslint knows to a message of the compiler or the go command.
func (c *console) describe(e load.Error) string {
	message := c.shortenPaths(e.Message)
	if explanation := genkit.ExplainRemoved(e.Message); explanation != "" {
		return message + ": " + explanation
	}
	if e.File != "" {
		return message
	}
	if !strings.Contains(message, e.Package) {
		message = e.Package + ": " + message
	}
	if strings.Contains(message, "is not in std") {
		if info, err := os.Stat(c.absolute(e.Package)); err == nil && info.IsDir() {
			return message + "; for the folder, write ./" + e.Package
		}
		if name := config.Nearest(e.Package, subcommandNames()); name != "" {
			return message + "; did you mean statuslint " + name + "?"
		}
	}
	return message
}
