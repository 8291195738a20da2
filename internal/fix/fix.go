// Package fix applies the fixes of findings. It works in memory, in rounds, and
// keeps only what type-checks; writing is a separate step.
package fix

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/load"
)

// MaxRounds bounds how often the code is analysed and fixed again. A fix waits
// a round for each fix that it overlaps, so this also bounds their nesting.
const MaxRounds = 20

// Options say what to fix.
type Options struct {
	Load load.Config
	// Unsafe includes the unsafe fixes.
	Unsafe bool
	// Keep, if set, picks the findings to fix. It is called in every round.
	Keep func([]finding.Finding) []finding.Finding
	// Amend, if set, may change the fix of each finding in the code as it was.
	Amend func(finding.Finding) finding.Finding
}

// An Outcome is the code after the fixes, not yet written.
type Outcome struct {
	// Changes is sorted by path.
	Changes []Change
	// Result is the analysis of the changed code.
	Result  *load.Result
	Applied int
	Dropped []Dropped
	Skipped []Skipped
}

// A Change is the new content of one file.
type Change struct {
	Path          string
	Before, After []byte
	// target is Path without symbolic links.
	target string
}

// Dropped is a fix that was left out because it is faulty: a bug in statuslint.
type Dropped struct {
	// Finding is one of those of [Outcome.Result].
	Finding finding.Finding
	Reason  string
}

// Skipped is a file that has fixes but is never written.
type Skipped struct {
	Path, Reason string
}

// Plan fixes the packages in memory until no fix is left.
func Plan(ctx context.Context, opts Options) (*Outcome, error) {
	first, err := load.Run(ctx, opts.Load)
	if err != nil {
		return nil, err
	}
	opts.Load.Progress = nil // the later runs are short
	p := &planner{opts: opts, first: first, files: map[string]*file{}, endless: map[site]bool{}}
	last, err := p.fixAll(ctx)
	if err == nil && !opts.Unsafe && p.bringsFindings(last) {
		last, err = p.takeBack(ctx)
	}
	if err != nil {
		return nil, err
	}
	return p.outcome(last), nil
}

// A planner holds what stays the same over the rounds.
type planner struct {
	opts Options
	// first is the analysis of the code as it was.
	first *load.Result
	// project is listed when the first fix turns up.
	project *project
	// files holds those that have had a fix offered, by the path in findings.
	files map[string]*file
	// endless holds where fixes kept leading to further fixes.
	endless map[site]bool
	// held holds where no fix is applied, while it is in doubt or once it is taken back.
	held map[scope]bool
}

// A site is one check in one file.
type site struct{ check, file string }

// A state is a version of the code that type-checks as well as the original did.
type state struct {
	contents map[*file]string
	result   *load.Result
	applied  int
	// dropped is set in the last state.
	dropped []Dropped
}

// A candidate is a fix that may be applied.
type candidate struct {
	finding finding.Finding
	file    *file
	edits   edit.Set
}

// fixAll applies fixes until none is left. If MaxRounds are not enough, it starts again without those to blame.
func (p *planner) fixAll(ctx context.Context) (*state, error) {
	current := &state{contents: map[*file]string{}, result: p.first}
	for round := 0; ; round++ {
		candidates, dropped, err := p.candidates(ctx, current)
		if err != nil {
			return nil, err
		}
		r := &attempt{planner: p, base: current, dropped: dropped}
		if err := r.run(ctx, candidates); err != nil {
			return nil, err
		}
		switch {
		case len(r.accepted) == 0:
			current.dropped = r.dropped
			return current, nil
		case round == MaxRounds:
			for _, c := range r.accepted {
				p.endless[site{c.finding.Check, c.finding.Span.File}] = true
			}
			return p.fixAll(ctx)
		}
		// What was dropped is tried again in the next round, where it may compile.
		current = r.next
	}
}

// candidates lists the fixes that are wanted and allowed in a state.
func (p *planner) candidates(ctx context.Context, s *state) (candidates []candidate, dropped []Dropped, err error) {
	findings := s.result.Findings()
	if p.opts.Keep != nil {
		findings = p.opts.Keep(findings)
	}
	for _, f := range findings {
		if p.opts.Amend != nil && s.result == p.first {
			f = p.opts.Amend(f)
		}
		if f.Fix == nil || !f.Fix.Safe && !p.opts.Unsafe || p.held[scopeOf(f)] {
			continue
		}
		file, err := p.open(ctx, f.Span.File)
		if err != nil {
			return nil, nil, err
		}
		switch edits := editsOf(f.Fix); {
		case file.refusal != "":
		case p.endless[site{f.Check, f.Span.File}]:
			dropped = append(dropped, Dropped{f, fmt.Sprintf("the check's fixes in this file do not end within %d rounds", MaxRounds)})
		case !wellFormed(edits, len(s.content(file))):
			dropped = append(dropped, Dropped{f, "its edits overlap or lie outside the file"})
		default:
			candidates = append(candidates, candidate{f, file, edits})
		}
	}
	return candidates, dropped, nil
}

func (s *state) content(f *file) string {
	if content, changed := s.contents[f]; changed {
		return content
	}
	return f.original
}

// overlay presents changed files to the loader, under each of their names.
func (p *planner) overlay(contents map[*file]string) map[string][]byte {
	overlay := map[string][]byte{}
	maps.Copy(overlay, p.opts.Load.Overlay)
	for f, content := range contents {
		for _, name := range f.names {
			overlay[name] = []byte(content)
		}
	}
	return overlay
}

func (p *planner) outcome(last *state) *Outcome {
	slices.SortFunc(last.dropped, func(a, b Dropped) int { return finding.Compare(a.Finding, b.Finding) })
	o := &Outcome{Result: last.result, Applied: last.applied, Dropped: last.dropped}
	for _, path := range slices.Sorted(maps.Keys(p.files)) {
		switch f := p.files[path]; {
		case f.refusal != "":
			o.Skipped = append(o.Skipped, Skipped{path, f.refusal})
		case path == f.names[0] && last.content(f) != f.original:
			o.Changes = append(o.Changes, Change{path, []byte(f.original), []byte(last.content(f)), f.target})
		}
	}
	return o
}
