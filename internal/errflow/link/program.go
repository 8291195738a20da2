package link

import (
	"fmt"
	"math/big"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
	"github.com/statuslint/statuslint/internal/genkit"
)

// An Extent says how much of a program the linked packages are.
type Extent uint8

// The extents.
const (
	// Partial is a package and its imports: others may wire more, and receive more.
	Partial Extent = iota
	// Command is a main package and its imports.
	Command
	// Damaged is all packages, of which some did not load.
	Damaged
	// Whole is all packages.
	Whole
)

// A Program is linked packages. It does its work when asked, and is not safe for concurrent use.
type Program struct {
	Units  []*Unit
	Extent Extent
	// Genkit is the Genkit that any of the packages reaches.
	Genkit genkit.API
	// Unread, if set, lists the user's files that are in no unit. It is called at most once.
	Unread func() []sink.Unread

	bindings  map[domain.Symbol][]*domain.Binding
	solved    map[domain.Symbol]*slot
	overflows []Limit
	reach     *reach
	graph     *graph
	routes    map[bool]*routes
	traffic   map[*Unit]*Traffic
	// entries holds the action that each function runs below, by whether its panics must get there.
	entries   map[bool]map[domain.Symbol]Entry
	byPath    map[string]*Unit
	importers map[string][]*Unit
	ownDirs   map[string]bool
	// tops holds, for a package, the packages that nothing imports and that it is a part of.
	tops map[string]*big.Int
	// commands are those of them that are main packages, and recovering those that have middleware for a model's status.
	commands, recovering big.Int
	modelFailures        map[string][]*domain.Origin
	wired                map[domain.Place][]ActionError
	served               map[domain.Place][]Definition
	samples              func() []*domain.Origin
	publications         map[domain.Place][]*domain.Origin
}

// New links packages, whose order does not matter.
func New(units []*Unit, extent Extent) *Program {
	units = slices.SortedStableFunc(slices.Values(units), func(a, b *Unit) int { return strings.Compare(a.Path, b.Path) })
	p := &Program{
		Units: units, Extent: extent, bindings: map[domain.Symbol][]*domain.Binding{}, solved: map[domain.Symbol]*slot{},
		byPath: map[string]*Unit{}, importers: map[string][]*Unit{}, tops: map[string]*big.Int{},
		modelFailures: map[string][]*domain.Origin{}, ownDirs: map[string]bool{}, routes: map[bool]*routes{}, traffic: map[*Unit]*Traffic{},
		entries: map[bool]map[domain.Symbol]Entry{},
	}
	for _, u := range units {
		p.Genkit, p.byPath[u.Path] = p.Genkit.With(u.Genkit), u
		if u.IsOwn {
			p.ownDirs[u.Graph.Dir] = true
		}
		for _, path := range u.Imports {
			p.importers[path] = append(p.importers[path], u)
		}
		for i, b := range u.Bindings {
			p.bindings[b.Symbol] = append(p.bindings[b.Symbol], &u.Bindings[i])
		}
	}
	p.findTops()
	p.samples = sync.OnceValue(p.findSamples)
	return p
}

// Alone returns one of the packages as a program of its own.
func (p *Program) Alone(path string) *Program {
	if u := p.byPath[path]; u != nil {
		return New([]*Unit{u}, Partial)
	}
	return New(nil, Partial)
}

// IsImportable reports whether other modules can import a package.
func (p *Program) IsImportable(path string) bool {
	return p.byPath[path] == nil || p.byPath[path].IsImportable
}

// IsPlugin reports whether other modules can import a package for the models or other providers that it defines.
func (p *Program) IsPlugin(path string) bool {
	u := p.byPath[path]
	return u != nil && u.IsImportable && slices.ContainsFunc(u.Definitions, func(d Definition) bool { return d.Action().IsProvider() })
}

// Limits lists the bounds that have been reached in the given packages, and in the link step so far.
func (p *Program) Limits(isWanted func(path string) bool) (limits []Limit) {
	for _, u := range p.Units {
		if isWanted(u.Path) {
			limits = append(limits, u.Limits...)
		}
	}
	return append(limits, p.overflows...)
}

// Overflow is the limit on the errors behind a symbol, at the first that is left out.
func Overflow(symbol domain.Symbol, leftOut *domain.Origin) Limit {
	return Limit{leftOut.Start(), fmt.Sprintf("over %d errors of one sort meet in %s, so this one and further ones are not followed there", domain.MaxOriginsOfASort, symbol)}
}

// IsOwn reports whether a place lies in one of the user's packages.
func (p *Program) IsOwn(place domain.Place) bool {
	return p.ownDirs[filepath.Dir(place.File)]
}

// Quoted returns the texts that go into the message of the public error that is made at a place.
func (p *Program) Quoted(made domain.Place) []*domain.Origin {
	if p.publications == nil {
		p.publications = map[domain.Place][]*domain.Origin{}
		for _, u := range p.Units {
			for _, use := range u.Publications {
				for _, o := range use.Result {
					p.publications[o.Start()] = append(p.publications[o.Start()], use.Origins...)
				}
			}
		}
	}
	return p.publications[made]
}

// Definitions lists the actions that a package defines, in source order.
func (p *Program) Definitions(path string) []Definition {
	if u := p.byPath[path]; u != nil {
		return u.Definitions
	}
	return nil
}

// An ActionError is an error that leaves an action.
type ActionError struct {
	// Package is the one that defines the action.
	Package    string
	Definition Definition
	Origin     *domain.Origin
}

// WiredFrom lists the actions that the error made at a place leaves by way of a symbol.
func (p *Program) WiredFrom(made domain.Place) []ActionError {
	if p.wired == nil {
		p.wired = map[domain.Place][]ActionError{}
		for _, u := range p.Units {
			for _, d := range u.Definitions {
				for _, o := range p.Resolve(domain.Filter(d.Origins, (*domain.Origin).IsPlaceholder)) {
					p.wired[o.Start()] = append(p.wired[o.Start()], ActionError{u.Path, d, o})
				}
			}
		}
	}
	return p.wired[made]
}

// ModelFailures returns all that the models which a package may run are known to fail with.
func (p *Program) ModelFailures(path string) []*domain.Origin {
	origins, ok := p.modelFailures[path]
	if ok {
		return origins
	}
	for _, u := range p.Units {
		for _, d := range u.Definitions {
			if d.Action() == domain.Model && p.runTogether(path, u.Path) {
				origins = append(origins, p.Resolve(d.Origins)...)
			}
		}
	}
	p.modelFailures[path] = origins
	return origins
}
