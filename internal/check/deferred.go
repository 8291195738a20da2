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
	// Calls are the subjects that this one answers for, if it stands in a helper.
	Calls []Shared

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
	Subject         Subject
	Genkit          genkit.API
	Module, Package string
	Closeness       domain.Closeness
	// Options are those that are on.
	Options []string
	// IsSilenced is set if a directive covers it. It is then kept only for the sake of a helper or its calls.
	IsSilenced bool
}

func init() { codec.Register(question{}) }

// Defer records a possible finding at r, unless its file is generated or a directive
// covers it. A directive counts as needed if any program could make it so. fix may be nil.
func (p *Pass) Defer(r analysis.Range, subject Subject, fix func() *Fix) {
	q := question{Subject: subject, Genkit: p.Flow.Genkit, Module: homeOf(p.Pass).Module, Package: p.Pkg.Path(), Closeness: p.Flow.Closeness, Options: p.options()}
	file := p.files[p.Fset.File(r.Pos())]
	isPossible := !subject.IsSettled() || q.judge(link.New(nil, link.Partial)) != nil
	if _, maySuit := subject.(Suited); file == nil || file.generated || !isPossible && (!maySuit || len(q.links().Gives) == 0) {
		return
	}
	q.IsSilenced = isPossible && file.suppress(p.Analyzer.Name, r.Pos())
	if links := q.links(); q.IsSilenced && len(links.Gives)+len(links.Takes) == 0 {
		return
	}
	f := Finding{Range: r}
	if fix != nil && isPossible && !q.IsSilenced && !p.onlyAsks {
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

func (q question) caseIn(program *link.Program, calls ...Shared) *Case {
	return &Case{Program: program, Genkit: q.Genkit.With(program.Genkit), Package: q.Package, Closeness: q.Closeness, Calls: calls, options: q.Options}
}

func (q question) judge(program *link.Program) *Verdict { return q.Subject.Judge(q.caseIn(program)) }

// answer judges a finding that has a question, and returns nil unless it stands.
func answer(f finding.Finding, c *Case) *finding.Finding {
	v := f.Question.(question).Subject.Judge(c)
	if v == nil {
		return nil
	}
	path := v.Path
	if len(v.Onward) > 0 {
		here := domain.Place{File: f.Span.File, Line: f.Span.Line, Column: f.Span.Column}
		if !slices.ContainsFunc(path, func(step domain.Step) bool { return step.Place == here }) {
			path = append(slices.Clip(path), domain.Step{Place: here, Note: "the mistake is here"})
		}
		path = slices.Concat(path, v.Onward)
	}
	fix := fitting(f.Fix, c)
	f.Question, f.Message, f.Related, f.Latent, f.Fix = nil, oneLine(v.Message), related(path), v.Latent, nil
	if fix != nil && !v.WithoutFix {
		f.Fix = &finding.Fix{Message: fix.Message, Safe: fix.Safe && !v.Unsafe, Edits: fix.Edits, Declares: fix.Declares}
		if v.WithPrecaution {
			f.Fix.Edits = slices.Concat(fix.Edits, fix.Precaution)
		}
	}
	return &f
}

// fitting returns the first form of a fix whose needs the program meets, or nil.
func fitting(fix *finding.Fix, c *Case) *finding.Fix {
	for fix != nil && slices.ContainsFunc(fix.Needs, func(need any) bool { return !need.(Need).IsMet(c) }) {
		fix = fix.Else
	}
	return fix
}
