package check

import (
	"fmt"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/finding"
)

// A Decider judges the findings that have a question, and merges those at the calls of a helper into one in the helper.
type Decider struct {
	program func() *link.Program
	// alone is nil unless the program is all packages. It holds each of them as a program of its own.
	alone   map[string]*link.Program
	entries []*entry
	// helpers holds the entries that take a parameter, and suited the parameters for which a helper is right in some call.
	helpers map[parameter][]*entry
	suited  map[parameter]bool
}

// A parameter is that of a helper, for one rule.
type parameter struct {
	module, check, rule string
	symbol              domain.Symbol
}

// An entry is a finding with a question.
type entry struct {
	question
	asked finding.Finding
	// answered is nil if the finding does not stand by itself.
	answered *finding.Finding
	report   func(finding.Finding)
	gives    []parameter
	// calls are those that it answers for. isMerged marks such a call.
	calls    []*entry
	isMerged bool
}

// NewDecider returns the decider for a driver that links all packages itself.
//
// go vet and golangci-lint judge a package before its importers are known. What they
// report only for that reason is a finding here too, but a latent one.
func NewDecider(program *link.Program) *Decider {
	d := newDecider(func() *link.Program { return program })
	d.alone = map[string]*link.Program{}
	return d
}

func newDecider(program func() *link.Program) *Decider {
	return &Decider{program: program, helpers: map[parameter][]*entry{}, suited: map[parameter]bool{}}
}

// Add takes a finding, which [Decider.Finish] reports if it stands. report is nil if its package is not asked about.
func (d *Decider) Add(f finding.Finding, report func(finding.Finding)) {
	q, isOpen := f.Question.(question)
	links := q.links()
	if report == nil && len(links.Gives)+len(links.Takes) == 0 {
		return
	}
	if !isOpen {
		report(f)
		return
	}
	e := &entry{question: q, asked: f, report: report, answered: d.answer(f, q)}
	d.entries = append(d.entries, e)
	if isTestFile(f.Span.File) {
		return
	}
	for _, symbol := range links.Takes {
		p := parameter{q.Module, f.Check, links.Rule, symbol}
		d.helpers[p] = append(d.helpers[p], e)
	}
	suited, maySuit := q.Subject.(Suited)
	for symbol := range links.Gives {
		p := parameter{q.Module, f.Check, links.Rule, symbol}
		e.gives, d.suited[p] = append(e.gives, p), d.suited[p] || e.answered == nil && maySuit && suited.Suits(q.caseIn(d.program()))
	}
}

func (d *Decider) answer(f finding.Finding, q question) *finding.Finding {
	answered := answer(f, q.caseIn(d.program()))
	if answered != nil || d.alone == nil || q.Subject.IsSettled() {
		return answered
	}
	if d.alone[q.Package] == nil {
		d.alone[q.Package] = d.program().Alone(q.Package)
	}
	if answered = answer(f, q.caseIn(d.alone[q.Package])); answered != nil {
		answered.Latent = true
	}
	return answered
}

// Finish reports the findings that stand.
func (d *Decider) Finish() {
	slices.SortStableFunc(d.entries, func(a, b *entry) int { return finding.Compare(a.asked, b.asked) })
	for _, e := range d.entries {
		d.blameHelpers(e)
	}
	for _, e := range d.entries {
		f, report := d.merged(e)
		if f != nil && report != nil && !e.IsSilenced {
			report(*f)
		}
	}
}

// blameHelpers hands a call to each line of its helper that has the mistake.
func (d *Decider) blameHelpers(call *entry) {
	for _, p := range call.gives {
		for _, helper := range d.helpers[p] {
			if call.answered != nil && !d.suited[p] && helper != call && !slices.Contains(helper.calls, call) &&
				helper.Subject.Judge(helper.caseIn(d.program(), call.Subject.(Shared))) != nil {
				helper.calls, call.isMerged = append(helper.calls, call), true
			}
		}
	}
}

// merged returns the finding of an entry with those of its calls, and who reports it.
func (d *Decider) merged(e *entry) (f *finding.Finding, report func(finding.Finding)) {
	own, report := e.answered, e.report
	if e.isMerged {
		own = nil
	}
	var subjects []Shared
	var calls []finding.Finding
	for _, call := range e.calls {
		if !call.IsSilenced {
			subjects, calls = append(subjects, call.Subject.(Shared)), append(calls, *call.answered)
			calls[len(calls)-1].Fix = nil
			if report == nil {
				report = call.report
			}
		}
	}
	if len(calls) > 0 {
		f = answer(e.asked, e.caseIn(d.program(), subjects...))
	}
	if f == nil {
		return own, e.report
	}
	isReal := func(f finding.Finding) bool { return !f.Latent }
	f.Calls, f.IsOnlyOfCalls = calls, own == nil || own.Latent
	f.Latent, f.Related = f.IsOnlyOfCalls && !slices.ContainsFunc(calls, isReal), withCalls(*f)
	// The fix would change what a directive keeps, or a package that is not asked about.
	if len(calls) < len(e.calls) || e.report == nil {
		f.Fix = nil
	}
	return f, report
}

// maxCallsShown bounds the calls in the path of a finding.
const maxCallsShown = 20

// withCalls puts a finding's calls into its path, before the finding itself.
func withCalls(f finding.Finding) []finding.Related {
	var steps []finding.Related
	for _, call := range f.Calls[:min(len(f.Calls), maxCallsShown)] {
		at := call.Span
		at.EndLine, at.EndColumn = at.Line, at.Column
		steps = append(steps, finding.Related{Span: at, Message: "this call has the mistake"})
	}
	if more := len(f.Calls) - maxCallsShown; more > 0 {
		steps[len(steps)-1].Message += fmt.Sprintf(", and so have %d more", more)
	}
	path := slices.DeleteFunc(slices.Clone(f.Related), func(step finding.Related) bool {
		return slices.ContainsFunc(steps, func(call finding.Related) bool { return call.Span == step.Span })
	})
	isHere := func(step finding.Related) bool { return step.Span.File == f.Span.File && step.Span.Line == f.Span.Line }
	at := len(path)
	for i, step := range path {
		if isHere(step) && i > 0 {
			at = i
		}
	}
	return slices.Insert(path, at, steps...)
}
