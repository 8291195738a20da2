package link

import (
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
)

// Behind returns all that lies behind the placeholders among the origins, errors or not, and the other origins as they are.
func (p *Program) Behind(origins []*domain.Origin) (all []*domain.Origin) {
	for _, o := range origins {
		if o.Symbol == "" {
			all = append(all, o)
		} else {
			all = append(all, p.behind(o, o.Symbol)...)
		}
	}
	return all
}

// MayFind reports whether a search meets an error that has its type, or one of which nothing is known.
func (p *Program) MayFind(search domain.Search) bool {
	return slices.ContainsFunc(p.Behind(p.solve(search.Among).inputs), func(o *domain.Origin) bool {
		// While packages are missing, so may be what lies behind a symbol.
		isLost := o.Made == domain.Unknown && (o.Symbol == "" || p.Extent == Whole)
		return isLost || slices.Contains(o.MayMatch, search.Type)
	})
}

// IsBoundFor reports whether a package that runs together with the given one binds a symbol.
func (p *Program) IsBoundFor(path string, symbol domain.Symbol) bool {
	return len(p.bindings[symbol]) > 0 && slices.ContainsFunc(p.Units, func(u *Unit) bool {
		return p.runTogether(path, u.Path) && u.binds(symbol)
	})
}

func (u *Unit) binds(symbol domain.Symbol) bool {
	return slices.ContainsFunc(u.Bindings, func(b domain.Binding) bool { return b.Symbol == symbol })
}

// FlowFailures returns the errors of the flows whose runs are among the origins, as narrowed on the way.
func (p *Program) FlowFailures(origins []*domain.Origin) (failures []*domain.Origin) {
	for _, run := range domain.Filter(p.Behind(origins), func(o *domain.Origin) bool { return o.IsFlow }) {
		for _, u := range p.Units {
			for _, d := range u.Definitions {
				if d.Detail.(domain.Define).At == run.Start() {
					failures = append(failures, domain.NarrowOrigins(p.Resolve(d.Origins), run.Narrowing)...)
				}
			}
		}
	}
	return failures
}
