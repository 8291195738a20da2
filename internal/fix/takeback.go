package fix

import (
	"context"
	"maps"
	"slices"

	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/load"
)

// This file takes back the safe fixes that bring a finding which was not there.

// A scope is one check in one declaration. Unlike lines and code, it stays the same under fixes.
type scope struct {
	site
	declaration string
}

func scopeOf(f finding.Finding) scope { return scope{site{f.Check, f.Span.File}, f.Scope} }

// bringsFindings reports whether any scope has more findings in a state than it had at first.
func (p *planner) bringsFindings(s *state) bool {
	surplus := map[scope]int{}
	for weight, result := range map[int]*load.Result{1: s.result, -1: p.first} {
		for _, f := range result.Findings() {
			if !f.Latent {
				surplus[scopeOf(f)] += weight
			}
		}
	}
	return slices.ContainsFunc(slices.Collect(maps.Values(surplus)), func(n int) bool { return n > 0 })
}

// takeBack returns the code with as many fixes as bring no finding, and marks the others as unsafe in it.
func (p *planner) takeBack(ctx context.Context) (*state, error) {
	last := &state{result: p.first}
	candidates, _, err := p.candidates(ctx, last)
	if err != nil {
		return nil, err
	}
	var scopes []scope
	p.held = map[scope]bool{}
	for _, c := range candidates {
		if s := scopeOf(c.finding); !p.held[s] {
			scopes, p.held[s] = append(scopes, s), true
		}
	}
	// Each part that fails is halved, and the whole has failed already.
	for parts := halves(scopes); len(parts) > 0; parts = parts[1:] {
		p.hold(parts[0], false)
		next, err := p.fixAll(ctx)
		switch {
		case err != nil:
			return nil, err
		case p.bringsFindings(next):
			p.hold(parts[0], true)
			parts = append(parts, halves(parts[0])...)
		default:
			last = next
		}
	}
	for _, f := range last.result.Findings() {
		if f.Fix != nil && p.held[scopeOf(f)] {
			f.Fix.Safe = false
		}
	}
	return last, nil
}

func (p *planner) hold(scopes []scope, isHeld bool) {
	for _, s := range scopes {
		p.held[s] = isHeld
	}
}

func halves(scopes []scope) [][]scope {
	if len(scopes) < 2 {
		return nil
	}
	return [][]scope{scopes[:len(scopes)/2], scopes[len(scopes)/2:]}
}
