package interpreter

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// maxRounds bounds the passes over a cycle of calls. If its summaries still
// change, they are given an unknown origin.
const maxRounds = 8

// solve interprets a component until its summaries are stable, and returns the
// last interpretation of each declaration.
func (p *packageState) solve(component []*declaration) []*Interpreter {
	for _, d := range component {
		d.isStale = true
		if d.fn != nil {
			p.result.Summaries[d.fn] = emptySummary(d.fn.Signature())
		}
	}
	last := make([]*Interpreter, len(component))
	for round, unstable := 0, true; unstable && round <= maxRounds; round++ {
		if round == maxRounds {
			p.giveUpCycle(component)
		}
		unstable = false
		for i, d := range component {
			if !d.isStale {
				continue
			}
			d.isStale = false
			in, changed := p.interpret(d)
			last[i] = in
			for _, caller := range d.neededBy {
				if changed {
					caller.isStale, unstable = true, true
				}
			}
		}
	}
	return last
}

func (p *packageState) giveUpCycle(component []*declaration) {
	for _, d := range component {
		d.isStale = true
		if d.fn != nil {
			p.result.Summaries[d.fn].Merge(p.unknownSummary(d, "a cycle of calls too long to follow"))
		}
	}
	p.giveUp(component[len(component)-1], fmt.Sprintf("it is in a cycle of %d functions that does not settle in %d passes, so they may return errors that are not followed",
		len(component), maxRounds))
}

func (p *packageState) giveUp(d *declaration, reason string) {
	name := nameOf(d.syntax)
	givenUp := GivenUp{p.Step(name, "").Place, name.Name, reason}
	if !slices.Contains(p.result.GivenUp, givenUp) {
		p.result.GivenUp = append(p.result.GivenUp, givenUp)
	}
}

func nameOf(declaration ast.Node) *ast.Ident {
	if decl, ok := declaration.(*ast.FuncDecl); ok {
		return decl.Name
	}
	return declaration.(*ast.ValueSpec).Names[0]
}

// interpret updates what is known of a declaration, and reports whether that changed.
func (p *packageState) interpret(d *declaration) (in *Interpreter, changed bool) {
	in = p.newInterpreter(d.syntax)
	var s *domain.Summary
	switch syntax := d.syntax.(type) {
	case *ast.ValueSpec:
		changed = in.initialise(syntax)
	case *ast.FuncDecl:
		s, _ = in.function(syntax, &domain.Callee{Func: d.fn}, d.fn.Signature(), syntax.Body)
	}
	if in.budget < 0 {
		p.giveUp(d, "its loops take too many passes, so it has no findings and its errors are not followed")
		in = p.newInterpreter(d.syntax)
		if s != nil {
			s = p.unknownSummary(d, "a function too involved to follow")
		}
	}
	if in.tooManyParams {
		p.giveUp(d, fmt.Sprintf("with its function literals it has over %d parameters, and the further ones are not followed", domain.MaxParams))
	}
	if s != nil {
		changed = p.result.Summaries[d.fn].Merge(s)
	}
	return in, changed
}

// emptySummary is where a recursive function starts from.
func emptySummary(signature *types.Signature) *domain.Summary {
	return &domain.Summary{
		Count:   min(len(gotype.Parameters(signature)), domain.MaxParams),
		Results: slices.Repeat([]*domain.Value{domain.Nothing}, signature.Results().Len()),
	}
}

// unknownSummary describes a function whose body cannot be followed.
func (p *packageState) unknownSummary(d *declaration, source string) *domain.Summary {
	s := emptySummary(d.fn.Signature())
	s.Impure = true
	for i := range s.Results {
		s.Results[i] = p.unknownResult(d.fn.Signature().Results().At(i).Type(), d.syntax, source)
	}
	return s
}
