package link

import (
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
)

// AnyDetails stands for the Details of every status error, and AnyPanic for the value of every panic.
var (
	AnyDetails = domain.Place{File: "any details"}
	AnyPanic   = domain.Place{File: "any panic"}
)

// A Search asks whether errors may get to any of some sinks.
type Search struct {
	Sinks sink.Set
	// WithTests is whether test files count.
	WithTests bool
}

// A Witness is a place that errors may get to.
type Witness struct {
	Place domain.Place
	Sinks sink.Set
}

// MayReach returns the nearest sink of the errors that a package makes at the places, or nil if they cannot get to any.
// Where a place is not known to make one, it is unknown where they go.
func (p *Program) MayReach(path string, search Search, made ...domain.Place) *Witness {
	p.buildGraph()
	for _, place := range made {
		n, isKnown := p.graph.sources[place]
		if !isKnown && search.Sinks&sink.Unknown != 0 {
			return &Witness{place, sink.Unknown}
		}
		if found := p.graph.nearest(query{search, p.graph.companyOf(p.byPath[path])})[n]; found != nil {
			return &Witness{found.files.Place(found.at), found.sinks}
		}
	}
	return nil
}

// MayRelay reports whether the error that a package makes at a place may be made of one whose status another server has picked.
func (p *Program) MayRelay(path string, made domain.Place) bool {
	p.buildGraph()
	g, c := p.graph, p.graph.companyOf(p.byPath[path])
	if g.relays[c] == nil {
		starts := []int{g.slot(sink.EveryRun), g.slot(sink.EveryRelay)}
		if lost := g.nearest(query{Search{Sinks: sink.Unknown}, c}); lost[starts[0]] != nil || lost[starts[1]] != nil {
			starts = append(starts, g.slot(sink.EveryLoss))
		}
		g.relays[c] = g.reachedFrom(starts, c)
	}
	return g.relays[c][g.sources[made]]
}

// reachedFrom tells for each node whether one of the starts leads to it, outside tests.
func (g *graph) reachedFrom(queue []int, c company) []bool {
	reached, next := make([]bool, len(g.into)), make([][]int, len(g.into))
	for to, arcs := range g.into {
		for _, a := range arcs {
			if c.has(a.unit) && !a.inTest {
				next[a.from] = append(next[a.from], to)
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		if !reached[queue[0]] {
			reached[queue[0]], queue = true, append(queue, next[queue[0]]...)
		}
	}
	return reached
}

// A company is the units that can run together with one, in a program or in a test. It has a byte for each unit.
type company string

func (c company) has(unit int) bool { return unit >= len(c) || c[unit] != 0 }

// companyOf returns all that the importers of a unit import.
func (g *graph) companyOf(u *Unit) company {
	c, known := g.companies[u]
	if known || u == nil {
		return c
	}
	members, queue := make([]byte, len(g.imports)), []int{g.numbers[u]}
	members[queue[0]] = 1
	for _, next := range [][][]int{g.importers, g.imports} {
		for i := 0; i < len(queue); i++ {
			for _, other := range next[queue[i]] {
				if members[other] == 0 {
					members[other], queue = 1, append(queue, other)
				}
			}
		}
	}
	g.companies[u] = company(members)
	return g.companies[u]
}

type query struct {
	Search
	company
}

// nearest returns the nearest exit of each node. It searches backwards, which answers for all nodes at once.
func (g *graph) nearest(q query) map[int]*exit {
	if found := g.searched[q]; found != nil {
		return found
	}
	found := map[int]*exit{}
	var queue []int
	visit := func(a arc, to *exit) {
		if found[a.from] == nil && q.has(a.unit) && (q.WithTests || !a.inTest) {
			found[a.from], queue = to, append(queue, a.from)
		}
	}
	for unit, exits := range g.exits {
		for i := 0; q.has(unit) && i < len(exits); i++ {
			if exits[i].sinks&q.Sinks != 0 {
				visit(exits[i].arc, &exits[i])
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, a := range g.into[queue[0]] {
			visit(a, found[queue[0]])
		}
	}
	g.searched[q] = found
	return found
}
