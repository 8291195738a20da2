package link

import (
	"go/token"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
	"github.com/statuslint/statuslint/internal/genkit"
)

// A graph is the [sink.Graph] of all units as one. Its node 0 leads nowhere.
type graph struct {
	sources map[domain.Place]int
	slots   map[sink.Slot]int
	// into holds the edges that lead to each node.
	into [][]arc

	// numbers gives each unit its index in the lists below. The imports include those of tests.
	numbers            map[*Unit]int
	imports, importers [][]int
	// exits has a further list, for the files that belong to no unit.
	exits [][]exit

	companies map[*Unit]company
	searched  map[query]map[int]*exit
	relays    map[company][]bool
}

// An arc is the start of an edge, and where the edge lies.
type arc struct {
	from, unit int
	inTest     bool
}

// An exit is an edge to sinks.
type exit struct {
	arc
	sinks sink.Set
	files *sink.Graph
	at    sink.Position
}

func (p *Program) buildGraph() {
	if p.graph != nil {
		return
	}
	nodes := 0
	for _, u := range p.Units {
		if u.Graph != nil {
			nodes += int(u.Graph.Nodes)
		}
	}
	g := &graph{
		sources: map[domain.Place]int{}, slots: make(map[sink.Slot]int, nodes/4), into: make([][]arc, 1, 1+nodes), numbers: map[*Unit]int{},
		imports: make([][]int, len(p.Units)), importers: make([][]int, len(p.Units)), exits: make([][]exit, len(p.Units)+1),
		companies: map[*Unit]company{}, searched: map[query]map[int]*exit{}, relays: map[company][]bool{},
	}
	g.sources[AnyRun], g.sources[AnyDetails], g.sources[AnyPanic] = g.slot(sink.EveryRun), g.slot(sink.EveryDetails), g.slot(sink.EveryPanic)
	var unread []sink.Unread
	if p.Unread != nil {
		unread = p.Unread()
	}
	for i, u := range p.Units {
		g.numbers[u], unread = i, append(unread, u.Unread...)
	}
	for _, u := range p.Units {
		if u.Graph != nil {
			p.addUnit(g, u)
		}
	}
	p.addUnread(g, unread)
	p.graph = g
}

func (g *graph) newNode() int {
	g.into = append(g.into, nil)
	return len(g.into) - 1
}

func (g *graph) slot(slot sink.Slot) int {
	if g.slots[slot] == 0 {
		g.slots[slot] = g.newNode()
	}
	return g.slots[slot]
}

func (g *graph) connect(from, to sink.Slot, unit int) {
	start, end := g.slot(from), g.slot(to)
	g.into[end] = append(g.into[end], arc{from: start, unit: unit})
}

func isTest(file string) bool { return strings.HasSuffix(file, "_test.go") }

func (p *Program) addUnit(g *graph, u *Unit) {
	own, unit, isAPI := u.Graph, g.numbers[u], p.hasOutsideCallers(u)
	for _, path := range own.Imports {
		if imported, ok := g.numbers[p.byPath[path]]; ok {
			g.imports[unit], g.importers[imported] = append(g.imports[unit], imported), append(g.importers[imported], unit)
		}
	}

	nodes, isLost := make([]int, own.Nodes+1), make([]bool, own.Nodes+1)
	for _, shared := range own.Shared {
		slot, owner := shared.Slot, p.byPath[shared.Slot.Package]
		nodes[shared.Node] = g.slot(slot)
		isLost[shared.Node] = slot.Package != "" && (owner == nil || owner.Graph == nil)
		if isLost[shared.Node] && !genkit.IsPackage(slot.Package) {
			g.connect(sink.EveryLoss, slot, unit)
		}
		if isAPI && owner == u && !slot.IsInput && token.IsExported(slot.Name) {
			g.exits[unit] = append(g.exits[unit], exit{arc: arc{from: nodes[shared.Node], unit: unit}, sinks: sink.API, files: own})
		}
	}
	for n := 1; n < len(nodes); n++ {
		if nodes[n] == 0 {
			nodes[n] = g.newNode()
		}
	}
	for _, source := range own.Sources {
		g.sources[own.Place(source.At)] = nodes[source.Node]
	}
	for _, edge := range own.Edges {
		if isLost[edge.To] {
			edge.Sinks = sink.Unknown
		}
		if a := (arc{nodes[edge.From], unit, isTest(own.Files[edge.At.File])}); edge.Sinks != 0 {
			g.exits[unit] = append(g.exits[unit], exit{a, edge.Sinks, own, edge.At})
		} else if edge.To != 0 {
			g.into[nodes[edge.To]] = append(g.into[nodes[edge.To]], a)
		}
	}
}

// hasOutsideCallers reports whether code that is not in the program is there to call a package.
// A plugin's examples are not its users.
func (p *Program) hasOutsideCallers(u *Unit) bool {
	return p.Extent == Partial || u.IsImportable && (!overlap(p.topsOf(u.Path), &p.commands) || u.IsOwn && p.IsPlugin(u.Path))
}
