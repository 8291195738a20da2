package check

import (
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
)

// A Shared subject stands in a helper, or at a call that shares the helper's mistake. The finding is then the helper's.
type Shared interface {
	Subject
	Links() Links
}

// A Suited subject stands at the call of a helper that is right for some callers. If there is one, the other calls are to blame.
type Suited interface {
	Shared
	// Suits is asked of a subject that has no verdict.
	Suits(*Case) bool
}

// Links tie the subjects at calls to those in the helper.
type Links struct {
	// Rule tells the mistakes of one check apart.
	Rule string
	// Gives holds what a call hands to each parameter of a helper, and Takes the parameters that a helper's subject is about.
	Gives map[domain.Symbol][]*domain.Origin
	Takes []domain.Symbol
}

// LinksOf returns the links of a subject about some uses. A helper that gets only an error's text is not to blame for it.
func LinksOf(rule string, uses ...*domain.Use) Links {
	links := Links{Rule: rule, Gives: map[domain.Symbol][]*domain.Origin{}}
	for _, use := range uses {
		if helper := use.Helper; helper.GetsError {
			links.Gives[helper.Param] = append(links.Gives[helper.Param], use.Origins...)
			continue
		}
		for _, o := range use.Origins {
			if o.Param != 0 && o.Symbol != "" && o.IsError() {
				links.Takes = append(links.Takes, o.Symbol)
			}
		}
	}
	return links
}

func (q question) links() Links {
	if shared, ok := q.Subject.(Shared); ok {
		return shared.Links()
	}
	return Links{}
}

func (q question) isInHelper() bool { return len(q.links().Takes) > 0 }

// Passed adds to the origins what the case's calls pass for the parameters among them.
func (c *Case) Passed(origins []*domain.Origin) []*domain.Origin {
	all := slices.Clip(origins)
	for _, call := range c.Calls {
		gives := call.Links().Gives
		for _, o := range origins {
			if o.Param != 0 && o.IsError() {
				all = append(all, domain.MapOrigins(gives[o.Symbol], o.Fill)...)
			}
		}
	}
	return all
}

// Resolve is [link.Program.Resolve], with what the case's calls pass.
func (c *Case) Resolve(origins []*domain.Origin) []*domain.Origin {
	return c.Program.Resolve(c.Passed(origins))
}
