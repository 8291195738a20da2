package state

import (
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
)

// This file lets a test of an error bear on other variables.
//
//	message, code := err.Error(), 500
//	if errors.Is(err, ErrMissing) {
//		code = 404 // below the if, code tells what err is
//	}
//	if code == 500 {
//		message = "sorry" // message is left with the text of ErrMissing alone
//	}

// maxRecent bounds the texts that a test bears on, and the flags.
const maxRecent = 8

// recent holds the variables of one sort that were set last.
type recent []domain.Cell

func (r *recent) add(cell domain.Cell) {
	if !slices.Contains(*r, cell) {
		*r = append((*r)[max(0, len(*r)+1-maxRecent):], cell)
	}
}

func holdsErrorText(v *domain.Value) bool {
	return slices.ContainsFunc(v.Texts, (*domain.Origin).IsError) ||
		slices.ContainsFunc(v.Fields, func(f domain.Field) bool { return holdsErrorText(f.Value) })
}

// HasTexts reports whether any variable has held the text of an error.
func (s *State) HasTexts() bool { return len(s.texts) > 0 }

// ChangeTexts applies change to the errors whose text the variables hold, and drops those that become nil.
func (s *State) ChangeTexts(change func(*domain.Origin) *domain.Origin) {
	for _, cell := range s.texts {
		if v := s.Env.Get(cell); v != nil {
			s.Env = s.Env.Set(cell, v.MapTexts(change))
		}
	}
}

// narrowTexts applies n to the texts that were taken from the error at ref.
func (s *State) narrowTexts(ref domain.Ref, n domain.Narrowing) {
	if ref.IsHidden() || !n.TellsApart() || s.Read(ref) == nil {
		return
	}
	tested := s.Read(ref).Origins
	for _, cell := range s.texts {
		// What is older than the error, or is gathered in a loop, has the text of another failure.
		if v := s.Env.Get(cell); v != nil && v.Stamp.IsValid() && (v.Stamp >= ref.Stamp || len(v.Fields) > 0) {
			s.Env = s.Env.Set(cell, v.MapTexts(func(o *domain.Origin) *domain.Origin {
				if !slices.ContainsFunc(tested, o.Same) {
					return o
				}
				return o.Narrow(n)
			}))
		}
	}
}

// Deciders returns the probe of a constant that is set here: it stands for the tests that lead here.
func (p Point) Deciders() (probe *domain.Probe) {
	for _, e := range p.Block.Causes() {
		probe = domain.JoinProbes(probe, p.TestOf(e).Probe)
	}
	return domain.JoinProbes(probe, nil) // without their cases
}

// Meet joins the envs of the paths that meet at a block. A flag that they have set comes to tell what its errors were on each.
// At the head of a loop, earlier is the result of the last pass, and is returned if it covers the paths.
func (s *State) Meet(earlier *domain.Env, paths []*domain.Env) *domain.Env {
	for _, cell := range s.flags {
		all := append([]*domain.Env{earlier}, paths...)
		var tests *domain.Probe
		constants := map[string]bool{}
		for _, env := range all {
			if v := env.Get(cell); v != nil {
				tests, constants[v.Const] = domain.JoinProbes(tests, v.Probe), true
			}
		}
		if tests == nil || len(constants) == 1 && !constants[""] {
			continue
		}
		for i, env := range all {
			all[i] = s.relate(env, cell, tests, i > 0)
		}
		earlier, paths = all[0], all[1:]
	}
	return domain.JoinEnvs(earlier, domain.JoinAllEnvs(paths))
}

// relate gives a flag cases for each of the tests, by what their subjects are in an env. With refines, that goes for cases that it has too.
func (s *State) relate(env *domain.Env, cell domain.Cell, tests *domain.Probe, refines bool) *domain.Env {
	flag, p := env.Get(cell), s.Point
	if p.Env = env; flag == nil {
		return env
	}
	related, changed := new(domain.Probe), refines
	for _, t := range tests.Tests {
		cases := flag.Probe.CasesFor(t.Subjects)
		if flag.Const != "" || cases == nil || refines {
			if flag.Const != "" || cases == nil {
				cases = []domain.Case{{Constant: flag.Const, When: domain.Only(domain.AnyClass)}}
			}
			cases, changed = slices.Clone(cases), true
			for i := range cases {
				cases[i].When = cases[i].When.And(p.known(t.Subjects))
			}
		}
		related.Tests = append(related.Tests, domain.Test{Subjects: t.Subjects, Cases: cases})
	}
	if !changed {
		return env
	}
	return env.Set(cell, flag.With(func(v *domain.Value) { v.Probe = related }))
}

// known returns what has been learnt of the error in some variables. Where there is no such error yet, it lets nothing through.
func (p Point) known(subjects []domain.Ref) (n domain.Narrowing) {
	for _, ref := range subjects {
		switch v := p.Read(ref); {
		case v == nil:
		case v.Nil == domain.NotNil && len(v.Origins) == 0:
			n = n.Or(domain.Except(domain.NilClass))
		default:
			n = n.Or(v.Narrowing())
		}
	}
	return n
}
