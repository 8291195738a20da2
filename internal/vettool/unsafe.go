package vettool

import (
	"cmp"
	"go/ast"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/edit"
)

// switchesOf reads the boolean flags, which unitchecker parses only once the checks are fixed.
func switchesOf(args []string) map[string]bool {
	switches := map[string]bool{}
	for _, arg := range args {
		name, text, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		value, _ := strconv.ParseBool(text)
		switches[name] = value || !hasValue
	}
	return switches
}

// enabled returns the checks that will run: those that are switched on, or else all that are not switched off.
func enabled(checks []*analysis.Analyzer, switches map[string]bool) []*analysis.Analyzer {
	anyIsOn := slices.ContainsFunc(checks, func(a *analysis.Analyzer) bool { return switches[a.Name] })
	return slices.DeleteFunc(slices.Clone(checks), func(a *analysis.Analyzer) bool {
		isOn, isGiven := switches[a.Name]
		return !isOn && (isGiven || anyIsOn)
	})
}

// includeUnsafeFixes makes the checks offer their unsafe fixes too. Those
// of two checks may overlap, so the checks take turns, and the first fix wins.
func includeUnsafeFixes(checks []*analysis.Analyzer) {
	taken := map[*ast.File]*edit.Set{}
	for i, a := range checks {
		a.Requires = slices.Concat(a.Requires, checks[:i], []*analysis.Analyzer{check.UnsafeFixes})
		run := a.Run
		a.Run = func(pass *analysis.Pass) (any, error) {
			report := pass.Report
			pass.Report = func(d analysis.Diagnostic) {
				for _, file := range pass.Files {
					if file.FileStart <= d.Pos && d.Pos <= file.FileEnd {
						taken[file] = cmp.Or(taken[file], new(edit.Set))
						taken[file].Admit(file, &d)
					}
				}
				report(d)
			}
			return run(pass)
		}
	}
}
