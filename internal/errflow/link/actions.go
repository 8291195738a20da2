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
