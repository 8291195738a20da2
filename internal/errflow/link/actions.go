package link

import (
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
)

// Leaving returns the errors that a package makes at the places, as actions of some kinds themselves return them.
func (p *Program) Leaving(path string, made []domain.Place, kinds ...domain.Action) (leaving []*domain.Origin) {
	isMade := func(o *domain.Origin) bool { return len(o.Trail) > 0 && slices.Contains(made, o.Start()) }
	for _, u := range p.Units {
		for _, d := range u.Definitions {
			if slices.Contains(kinds, d.Action()) && p.runTogether(path, u.Path) {
				leaving = append(leaving, domain.Filter(p.Resolve(d.Origins), isMade)...)
			}
		}
	}
	return leaving
}

// ServedAt returns the handler that serves the action which a package defines at a place, or nil.
// A flow that runs the action and is served does not count: the input is then the flow's choice.
func (p *Program) ServedAt(path string, defined domain.Place) *Receiver {
	receivers := p.Receivers(path, defined)
	for _, r := range receivers {
		isDirect := slices.Contains(p.reach.receivers[Node{Place: defined}], r) || !slices.ContainsFunc(receivers, func(r *Receiver) bool { return r.Kind == Flow })
		if r.Kind == Client && isDirect {
			return r
		}
	}
	return nil
}

// AnswererOf returns a call of genkit.Handler that gets the errors of the action which a package defines at a place, or nil.
func (p *Program) AnswererOf(path string, defined domain.Place) *Receiver {
	receivers := p.Receivers(path, defined)
	if i := slices.IndexFunc(receivers, func(r *Receiver) bool { return r.Answers }); i >= 0 {
		return receivers[i]
	}
	return nil
}

// ServedBy lists the actions whose errors get to the call of genkit.Handler at a place.
func (p *Program) ServedBy(handler domain.Place) []Definition {
	if p.served == nil {
		p.served = map[domain.Place][]Definition{}
		for _, u := range p.Units {
			for _, d := range domain.Filter(u.Definitions, func(d Definition) bool { return d.Action().IsServable() }) {
				for _, r := range p.Receivers(u.Path, d.Detail.(domain.Define).At) {
					if r.Answers {
						p.served[r.Step.Place] = append(p.served[r.Step.Place], d)
					}
				}
			}
		}
	}
	return p.served[handler]
}
