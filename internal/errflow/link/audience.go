package link

import (
	"slices"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow/domain"
)

// Traffic is where a package sends text, and which functions it calls through which places.
type Traffic struct {
	Deliveries []domain.Delivery
	Holds      []domain.Link
	Callers    []Caller
}

func init() { codec.Register(Traffic{}) }

// Add takes what bears on it from a use that is made at a place.
func (t *Traffic) Add(use *domain.Use, at domain.Place) {
	switch detail := use.Detail.(type) {
	case domain.Send:
		t.addSend(use, detail, domain.Step{Place: at, Note: detail.Note()})
	case domain.Caller:
		t.Callers = append(t.Callers, Caller{detail, domain.Step{Place: at, Note: detail.Note()}})
	}
}

func (p *Program) trafficOf(u *Unit) *Traffic {
	if p.traffic[u] == nil {
		p.traffic[u] = u.Traffic.Unpack()
	}
	return p.traffic[u]
}

func (t *Traffic) addSend(use *domain.Use, send domain.Send, step domain.Step) {
	d := domain.Delivery{Send: send, Step: step}
	for _, o := range use.Origins {
		if o.AsText && o.Param == 0 && o.Symbol != "" {
			d.From = append(d.From, o.Symbol)
		}
	}
	if len(d.From) > 0 {
		d.Outlets = domain.PortableOrigins(use.Result)
		t.Deliveries = append(t.Deliveries, d)
	}
}

// An Audience is someone who reads a text, and the place that sends it.
type Audience struct {
	Kind AudienceKind
	Step domain.Step
}

// An AudienceKind is a kind of reader.
type AudienceKind uint8

// The kinds, from the least public.
const (
	Nobody     AudienceKind = iota
	ToolCaller              // the model, in a tool's result
	FlowCaller              // whoever runs the flow that is defined at the step
	User
)

// routes is the graph along which text goes from one symbol to the next.
type routes struct {
	next, holds, holders map[domain.Symbol][]domain.Symbol
	// readers holds the most public audience that each symbol is sent to.
	readers map[domain.Symbol]Audience
	// entries holds a place at which each is handed to a library.
	entries  map[domain.Link]domain.Step
	answered map[domain.Symbol]bool
	// senders holds the packages that hand each symbol to a library, and answering those that hand a library an answer.
	senders   map[domain.Link][]string
	answering map[domain.Symbol][]string
	found     map[question]Audience
}

type question struct {
	path   string
	symbol domain.Symbol
}

// AudienceOf returns the most public of those who read the text that a package puts into a symbol.
// A library's users count only if the same program gives it the model's answer too.
func (p *Program) AudienceOf(path string, symbol domain.Symbol) Audience {
	r := p.findRoutes(symbol.IsEmptyResult())
	best, ok := r.found[question{path, symbol}]
	if ok {
		return best
	}
	hasUsers := func(library domain.Symbol) bool {
		return slices.ContainsFunc(p.findRoutes(false).answering[library], func(sender string) bool { return p.runTogether(path, sender) })
	}
	if hasUsers(symbol) {
		best.Kind = User
	}
	for _, from := range p.below(r, symbol) {
		if r.readers[from].Kind > best.Kind {
			best = r.readers[from]
		}
		for _, to := range r.next[from] {
			if best.Kind < User && hasUsers(to) {
				best = Audience{User, r.entries[domain.Link{From: from, To: to}]}
			}
		}
	}
	r.found[question{path, symbol}] = best
	return best
}

// StaysLocal reports whether what a package sends goes only to the process that has started the program.
func (p *Program) StaysLocal(path string, send domain.Send) bool {
	if !send.IsOverMCP {
		return false
	}
	// A package that serves its own tools is not concerned by another's server.
	if u := p.byPath[path]; u != nil && u.binds(domain.MCPOnStdio) {
		return !u.binds(domain.MCPOnNetwork)
	}
	return p.IsBoundFor(path, domain.MCPOnStdio) && !p.IsBoundFor(path, domain.MCPOnNetwork)
}

// below lists a symbol and all that its text gets to, the nearest first.
func (p *Program) below(r *routes, start domain.Symbol) []domain.Symbol {
	all, seen := []domain.Symbol{start}, map[domain.Symbol]bool{start: true}
	for i := 0; i < len(all); i++ {
		next := slices.Clip(r.next[all[i]])
		if callee, argument, ok := all[i].CutInlet(); ok {
			for _, held := range r.holds[callee] {
				next = append(next, held+argument)
			}
		}
		if callee, ok := all[i].CutReturned(); ok {
			for _, holder := range r.holders[callee] {
				next = append(next, domain.Returned(holder))
			}
		}
		for _, to := range next {
			if !seen[to] && (!start.IsEmptyResult() || p.bindings[domain.Checked(to)] == nil) {
				seen[to], all = true, append(all, to)
			}
		}
	}
	return all
}

// findRoutes returns the graph for any text, or that for empty results.
func (p *Program) findRoutes(ofEmptiness bool) *routes {
	if r := p.routes[ofEmptiness]; r != nil {
		return r
	}
	r := &routes{
		next: map[domain.Symbol][]domain.Symbol{}, holds: map[domain.Symbol][]domain.Symbol{}, holders: map[domain.Symbol][]domain.Symbol{},
		readers: map[domain.Symbol]Audience{}, entries: map[domain.Link]domain.Step{}, answered: map[domain.Symbol]bool{}, found: map[question]Audience{},
		senders: map[domain.Link][]string{}, answering: map[domain.Symbol][]string{},
	}
	for _, u := range p.Units {
		for _, b := range u.Bindings {
			if ofEmptiness && slices.ContainsFunc(b.Origins, func(o *domain.Origin) bool { return o.Symbol == domain.Fetched }) {
				continue
			}
			for _, o := range b.Origins {
				if o.AsText && o.Symbol != "" {
					r.next[o.Symbol] = append(r.next[o.Symbol], b.Symbol)
				}
			}
		}
		for _, link := range p.trafficOf(u).Holds {
			r.holds[link.From], r.holders[link.To] = append(r.holds[link.From], link.To), append(r.holders[link.To], link.From)
		}
		for _, d := range p.trafficOf(u).Deliveries {
			if !ofEmptiness || d.TellsOfEmptiness() {
				r.add(u.Path, d, p.Behind(d.Outlets))
			}
		}
	}
	if p.routes[ofEmptiness] = r; ofEmptiness {
		return r
	}
	for _, symbol := range p.below(r, domain.ModelAnswer) {
		r.answered[symbol] = true
		for _, to := range domain.Filter(r.next[symbol], domain.Symbol.IsLibrary) {
			r.answering[to] = append(r.answering[to], r.senders[domain.Link{From: symbol, To: to}]...)
			delete(r.senders, domain.Link{From: symbol, To: to})
		}
	}
	return r
}

func (r *routes) add(path string, d domain.Delivery, outlets []*domain.Origin) {
	var conduits []domain.Symbol
	reader := Audience{Step: d.Step}
	switch {
	case d.Send.To != "":
		conduits = append(conduits, d.Send.To)
	case d.Send.Via == domain.InToolResult:
		reader.Kind = ToolCaller
	case d.Send.Via == domain.InReturnedErr:
		return
	case d.IsDirect():
		reader.Kind = User
	}
	for _, o := range outlets {
		switch {
		case o.Outlet == domain.HandlerOutlet:
			reader = Audience{User, d.Step}
		case o.Outlet == domain.FlowOutlet && reader.Kind < FlowCaller:
			reader = Audience{FlowCaller, o.Trail[0]}
		case o.Symbol.IsLibrary():
			conduits = append(conduits, o.Symbol)
		}
	}
	for _, from := range d.From {
		if reader.Kind > r.readers[from].Kind {
			r.readers[from] = reader
		}
		r.next[from] = append(r.next[from], conduits...)
		for _, to := range domain.Filter(conduits, domain.Symbol.IsLibrary) {
			link := domain.Link{From: from, To: to}
			r.entries[link], r.senders[link] = d.Step, append(r.senders[link], path)
		}
	}
}
