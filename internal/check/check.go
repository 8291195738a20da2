// Package check defines a check and reports its findings. It gives every check
// the same options, documentation, suppression and rules of fix safety.
package check

import (
	"flag"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/proof"
)

// A Check describes one analyzer.
type Check struct {
	Name string
	// DocFile is the content of the check's doc.go. Its package comment starts
	// "Package name ...", and is the only source of the check's documentation.
	DocFile string
	Options []Option
	Rules   []Rule
	// Subjects has a value of each type that the rules hand to [Pass.Defer], and Needs of each that their fixes have.
	Subjects []Subject
	Needs    []Need
}

// An Option is a switch of one check, set as -check.name.
type Option struct {
	Name    string
	Default bool
	Usage   string
}

// New makes the analyzer of a check. It reports diagnostics with safe fixes
// only, as any driver expects. Its result is a []finding.Finding, which also
// has the unsafe fixes and the steps in other packages.
func New(c Check) *analysis.Analyzer {
	a := &analysis.Analyzer{
		Name:       c.Name,
		Doc:        packageComment(c.Name, c.DocFile),
		URL:        "https://github.com/statuslint/statuslint/blob/main/docs/checks/" + c.Name + ".md",
		Requires:   []*analysis.Analyzer{errflow.Analyzer, proof.Formatters, linker},
		ResultType: reflect.TypeFor[[]finding.Finding](),
		Run: func(pass *analysis.Pass) (any, error) {
			p := newPass(pass)
			c.run(p)
			p.reportUnusedDirectives()
			if linked := ResultOf[*linked](pass.ResultOf); linked != nil {
				p.decide(linked)
			}
			return p.finish(), nil
		},
	}
	for _, option := range c.Options {
		a.Flags.Bool(option.Name, option.Default, option.Usage)
	}
	for _, subject := range c.Subjects {
		codec.Register(subject)
	}
	for _, need := range c.Needs {
		codec.Register(need)
	}
	if len(c.Subjects) > 0 {
		deferring = append(deferring, deferringCheck{a, c.run})
	}
	return a
}

// ForWholeProgram returns a copy of an analyzer for a driver that links all packages
// itself. The findings in its result that have a Question are then left to a [Decider].
func ForWholeProgram(a *analysis.Analyzer) *analysis.Analyzer {
	isLinker := func(required *analysis.Analyzer) bool { return required.ResultType == linker.ResultType }
	if !slices.ContainsFunc(a.Requires, isLinker) {
		return a
	}
	detached := *a
	detached.Requires = slices.DeleteFunc(slices.Clone(a.Requires), isLinker)
	return &detached
}

// wantsUnsafe is the result of [UnsafeFixes].
type wantsUnsafe bool

// UnsafeFixes makes a check that requires it put unsafe fixes into its diagnostics too.
var UnsafeFixes = &analysis.Analyzer{
	Name: "unsafefixes", Doc: "ask for the unsafe fixes too", ResultType: reflect.TypeFor[wantsUnsafe](),
	Run: func(*analysis.Pass) (any, error) { return wantsUnsafe(true), nil },
}

// Clone returns a copy of a check's analyzer with options of its own, at their
// defaults, so that setting them affects no other user of the analyzer.
func Clone(a *analysis.Analyzer) *analysis.Analyzer {
	clone := *a
	clone.Flags = flag.FlagSet{}
	a.Flags.VisitAll(func(f *flag.Flag) {
		clone.Flags.Bool(f.Name, f.DefValue == strconv.FormatBool(true), f.Usage)
	})
	return &clone
}

// packageComment returns the comment that opens a doc.go, without "Package name".
func packageComment(name, docFile string) string {
	var text strings.Builder
	for line := range strings.Lines(strings.ReplaceAll(docFile, "\r\n", "\n")) {
		rest, ok := strings.CutPrefix(line, "//")
		if !ok {
			break
		}
		text.WriteString(strings.TrimPrefix(rest, " "))
	}
	return strings.TrimSpace(strings.TrimPrefix(text.String(), "Package "+name))
}

// finish orders the findings and hands them to the driver.
func (p *Pass) finish() []finding.Finding {
	slices.SortStableFunc(p.reports, func(a, b report) int { return finding.Compare(a.finding, b.finding) })
	var findings []finding.Finding
	for i, r := range p.reports {
		switch {
		case r.finding.Question != nil:
			findings = append(findings, r.finding)
		case i == 0 || finding.Compare(r.finding, p.reports[i-1].finding) != 0:
			findings = append(findings, r.finding)
			p.Pass.Report(p.diagnostic(r))
		}
	}
	return findings
}
