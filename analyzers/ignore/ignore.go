package ignore

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/check"
)

//go:embed doc.go
var doc string

// Analyzer reports malformed directives.
var Analyzer = check.New(check.Check{Name: "ignore", DocFile: doc, Rules: []check.Rule{run}})

// suppressible lists the other checks. A test of package analyzers keeps it complete.
var suppressible = []string{
	"deprecated", "dropped", "fatal", "leak", "msgmatch", "outcome", "reclassify", "retry", "sentinel", "unclassified", "wrapverb",
}

func run(pass *check.Pass) {
	for _, d := range pass.Directives() {
		if problem := problemOf(d); problem != "" {
			pass.Report(check.Finding{Range: d.Comment, Message: "//statuslint:ignore " + problem})
		}
	}
}

func problemOf(d check.Directive) string {
	if len(d.Checks) == 0 {
		return "names no check, so it suppresses nothing; write //statuslint:ignore check reason"
	}
	for _, name := range d.Checks {
		if !slices.Contains(suppressible, name) {
			return fmt.Sprintf("names the unknown check %q; use one of %s", name, strings.Join(suppressible, ", "))
		}
	}
	if d.Reason == "" {
		return "gives no reason, so nobody can tell whether it is still needed; add one after the check's name"
	}
	return ""
}
