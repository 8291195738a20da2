package check

import (
	"flag"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/genkit"
)

// A Subject is a possible finding that the whole program decides or words. It is
// stored with its package, so it holds no syntax, and gob must be able to encode it.
type Subject interface {
	// Judge returns nil if there is nothing to report. More packages may give a verdict
	// where fewer gave none, but should not take one away.
	Judge(*Case) *Verdict
	// IsSettled reports whether its own package decides if there is a verdict, so that others can only change its words.
	IsSettled() bool
}

// A Case is what a subject is judged on.
type Case struct {
	*link.Program
	// Genkit is that of the whole program.
	Genkit genkit.API
	// Package is the subject's, and Closeness its closeness to Genkit.
	Package   string
	Closeness domain.Closeness

	options []string
}

// Option returns the value of one of the check's options.
func (c *Case) Option(name string) bool { return slices.Contains(c.options, name) }

// A Verdict turns a subject into a finding.
type Verdict struct {
	Message string
	// Path leads from the error's origin to the finding, and Onward from there to its receiver.
	Path, Onward []domain.Step
	// Latent is described at [finding.Finding].
	Latent bool
	// WithoutFix withdraws the fix, which was made before the verdict was known.
	WithoutFix bool
	// Unsafe withdraws its safety, and WithPrecaution adds its precaution to it.
	Unsafe, WithPrecaution bool
}

// A question is a subject with all that its package contributes to a [Case].
type question struct {
	Subject   Subject
	Genkit    genkit.API
	Package   string
	Closeness domain.Closeness
	// Options are those that are on.
	Options []string
}

func init() { codec.Register(question{}) }

// Defer records a possible finding at r, unless its file is generated or a directive
// covers it. A directive counts as needed if any program could make it so. fix may be nil.
func (p *Pass) Defer(r analysis.Range, subject Subject, fix func() *Fix) {
	q := question{subject, p.Flow.Genkit, p.Pkg.Path(), p.Flow.Closeness, p.options()}
	if subject.IsSettled() && q.judge(link.New(nil, link.Partial)) == nil {
		return
	}
	file := p.files[p.Fset.File(r.Pos())]
	if file == nil || file.generated || file.suppress(p.Analyzer.Name, r.Pos()) {
		return
	}
	f := Finding{Range: r}
	if fix != nil && !p.onlyAsks {
		f.Fix = fix()
	}
	p.record(file, f).finding.Question = q
}

func (p *Pass) options() (on []string) {
	p.Analyzer.Flags.VisitAll(func(f *flag.Flag) {
		if f.Value.String() == strconv.FormatBool(true) {
			on = append(on, f.Name)
		}
	})
	return on
}

func (q question) judge(program *link.Program) *Verdict {
	return q.Subject.Judge(&Case{
		Program: program, Genkit: q.Genkit.With(program.Genkit), Package: q.Package, Closeness: q.Closeness, options: q.Options,
	})
}

// answer judges a finding that has a question, and reports whether it stands.
func answer(f finding.Finding, program *link.Program) (finding.Finding, bool) {
	v := f.Question.(question).judge(program)
	if v == nil {
		return f, false
	}
	path := v.Path
	if len(v.Onward) > 0 {
		here := domain.Place{File: f.Span.File, Line: f.Span.Line, Column: f.Span.Column}
		if !slices.ContainsFunc(path, func(step domain.Step) bool { return step.Place == here }) {
			path = append(slices.Clip(path), domain.Step{Place: here, Note: "the mistake is here"})
		}
		path = slices.Concat(path, v.Onward)
	}
	f.Question, f.Message, f.Related, f.Latent = nil, oneLine(v.Message), related(path), v.Latent
	if f.Fix != nil {
		fix := finding.Fix{Message: f.Fix.Message, Safe: f.Fix.Safe && !v.Unsafe, Edits: f.Fix.Edits}
		if v.WithPrecaution {
			fix.Edits = slices.Concat(fix.Edits, f.Fix.Precaution)
		}
		f.Fix = &fix
	}
	if v.WithoutFix {
		f.Fix = nil
	}
	return f, true
}

// Decide judges the findings that have a question, and returns all that stand.
//
// go vet and golangci-lint judge a package before its importers are known. What they
// report only for that reason is a finding here too, but a latent one.
func Decide(findings []finding.Finding, program *link.Program) (decided []finding.Finding) {
	alone := map[string]*link.Program{}
	for _, f := range findings {
		q, isOpen := f.Question.(question)
		if !isOpen {
			decided = append(decided, f)
			continue
		}
		answered, stands := answer(f, program)
		if !stands && !q.Subject.IsSettled() {
			if alone[q.Package] == nil {
				alone[q.Package] = program.Alone(q.Package)
			}
			answered, stands = answer(f, alone[q.Package])
			answered.Latent = true
		}
		if stands {
			decided = append(decided, answered)
		}
	}
	return decided
}
