package interpreter

import (
	"fmt"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/callgraph"
	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// maxRounds bounds the passes over a cycle of calls. If its summaries still
// change, they are given an unknown origin.
const maxRounds = 8

// solve interprets a component until its summaries are stable, and returns the
// last interpretation of each declaration.
func (p *solver) solve(component []*callgraph.Declaration) []*Interpreter {
	isFresh := map[*callgraph.Declaration]bool{}
	for _, d := range component {
		if d.Func != nil {
			p.result.Summaries[d.Func] = emptySummary(d.Func.Signature())
		}
	}
	last := make([]*Interpreter, len(component))
	for round := 0; len(isFresh) < len(component) && round <= maxRounds; round++ {
		if round == maxRounds {
			p.giveUpCycle(component)
			clear(isFresh)
		}
		for i, d := range component {
			if isFresh[d] {
				continue
			}
			in, changed := p.interpret(d)
			last[i], isFresh[d] = in, true
			for _, user := range d.Users {
				if changed {
					delete(isFresh, user)
				}
			}
		}
	}
	return last
}

func (p *solver) giveUpCycle(component []*callgraph.Declaration) {
	for _, d := range component {
		if d.Func != nil {
			p.result.Summaries[d.Func].Merge(p.unknownSummary(d, "a cycle of calls too long to follow"))
		}
	}
	p.giveUp(component[len(component)-1], fmt.Sprintf("it is in a cycle of %d functions that does not settle in %d passes, so they may return errors that are not followed",
		len(component), maxRounds))
}

func (p *solver) giveUp(d *callgraph.Declaration, reason string) {
	name := gosyntax.NameOf(d.Syntax)
	givenUp := GivenUp{p.Step(name, "").Place, name.Name, reason}
	if !slices.Contains(p.result.GivenUp, givenUp) {
		p.result.GivenUp = append(p.result.GivenUp, givenUp)
	}
}

// interpret updates what is known of a declaration, and reports whether that changed.
func (p *solver) interpret(d *callgraph.Declaration) (in *Interpreter, changed bool) {
	in = p.newInterpreter(d.Syntax)
	self := &domain.Callee{Literal: d.Syntax.Pos()}
	if d.Func != nil {
		self = &domain.Callee{Func: d.Func}
	}
	done := in.function(&state.Frame{Func: cond.New(p.Package, d.Syntax), Self: self}, nil)
	if p.noteSwallowed(done.uses) {
		return p.interpret(d) // this time their results are followed
	}
	s := done.summary
	in.uses, changed = done.uses, in.changesGlobals
	if in.budget < 0 {
		p.giveUp(d, "its loops take too many passes, so it has no findings and its errors are not followed")
		in = p.newInterpreter(d.Syntax)
		if d.Func != nil {
			s = p.unknownSummary(d, "a function too involved to follow")
		}
	}
	if in.tooManyParams {
		p.giveUp(d, fmt.Sprintf("with its function literals it has over %d parameters, and the further ones are not followed", domain.MaxParams))
	}
	if d.Func != nil {
		changed = p.result.Summaries[d.Func].Merge(s)
	}
	return in, changed
}

// noteSwallowed reports whether the uses swallow any failure that was not known to be.
func (p *solver) noteSwallowed(uses []*event.Use) (isNew bool) {
	for _, u := range uses {
		s, ok := u.Detail.(event.Swallow)
		if !ok || slices.Contains(p.swallowed[s.Of], s.Result) {
			continue
		}
		for _, node := range append(s.Emptied, s.Of) {
			p.swallowed[node], isNew = append(p.swallowed[node], s.Result), true
		}
	}
	return isNew
}

// emptySummary is where a recursive function starts from.
func emptySummary(signature *types.Signature) *domain.Summary {
	return &domain.Summary{
		Count:   min(len(gotype.Parameters(signature)), domain.MaxParams),
		Results: slices.Repeat([]*domain.Value{domain.Unreached}, signature.Results().Len()),
	}
}

// unknownSummary describes a function whose body cannot be followed.
func (p *solver) unknownSummary(d *callgraph.Declaration, reason string) *domain.Summary {
	s := emptySummary(d.Func.Signature())
	s.Impure = true
	for i := range s.Results {
		s.Results[i] = p.table.UnknownResult(d.Func.Signature().Results().At(i).Type(), d.Syntax, reason)
	}
	return s
}
