package link

import (
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
)

// Services is what a package does to set up RPC servers and clients.
type Services struct {
	Registrations []Registration
	// Interceptors sums up all of the package's.
	Interceptors domain.Intercept
}

// A Registration is a use that hands handlers to a server.
type Registration struct {
	domain.Register
	Step domain.Step
}

func (s *Services) add(detail domain.Detail, step domain.Step) {
	switch detail := detail.(type) {
	case domain.Register:
		s.Registrations = append(s.Registrations, Registration{detail, step})
	case domain.Intercept:
		s.Interceptors = either(s.Interceptors, detail)
	}
}

func either(a, b domain.Intercept) domain.Intercept {
	return domain.Intercept{Translates: a.Translates | b.Translates, Classifies: a.Classifies || b.Classifies}
}

// Registrations lists the places that serve a package's handler, which goes by any of the IDs.
func (p *Program) Registrations(path string, ids ...string) (found []Registration) {
	for _, u := range p.Units {
		for _, r := range u.Services.Registrations {
			if p.runTogether(path, u.Path) && slices.ContainsFunc(ids, func(id string) bool { return slices.Contains(r.Handlers, id) }) {
				found = append(found, r)
			}
		}
	}
	return found
}

// Interceptors sums up those that run together with a package.
func (p *Program) Interceptors(path string) (all domain.Intercept) {
	for _, u := range p.Units {
		if u.Services.Interceptors != (domain.Intercept{}) && p.runTogether(path, u.Path) {
			all = either(all, u.Services.Interceptors)
		}
	}
	return all
}
