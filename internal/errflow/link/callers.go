package link

import (
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
)

// A Caller is a function that may lead to the end of the program.
type Caller struct {
	domain.Caller
	Step domain.Step
}

// An Entry is an action that Genkit runs, and the package that defines it.
type Entry struct {
	Action  domain.Action
	Package string
	Step    domain.Step
}

// EntryAbove returns the nearest action that may call a function. With isPanic, no function on the way recovers.
func (p *Program) EntryAbove(function domain.Symbol, isPanic bool) (entry Entry, ok bool) {
	if p.entries[isPanic] == nil {
		p.entries[isPanic] = p.findEntries(isPanic)
	}
	entry, ok = p.entries[isPanic][function]
	return entry, ok
}

// maxIndirectCalls bounds the calls of interfaces and callbacks below an action. Each may be any of its type, so a long chain leads anywhere.
const maxIndirectCalls = 3

func (p *Program) findEntries(isPanic bool) map[domain.Symbol]Entry {
	found, levels, recovers := map[domain.Symbol]Entry{}, map[domain.Symbol]int{}, map[domain.Symbol]bool{}
	callees, held := map[domain.Symbol][]domain.Symbol{}, map[domain.Symbol][]domain.Symbol{}
	for _, u := range p.Units {
		for _, link := range p.trafficOf(u).Holds {
			held[link.From] = append(held[link.From], link.To)
		}
		for _, c := range p.trafficOf(u).Callers {
			callees[c.Function], recovers[c.Function] = c.Callees, isPanic && c.Recovers
		}
	}
	search := func(start domain.Symbol, entry Entry) {
		// Genkit runs each tool in a goroutine of its own, out of the reach of any middleware.
		if isPanic && entry.Action != domain.Tool && p.isShielded(entry.Package) {
			return
		}
		var further []domain.Symbol
		for level, queue := 0, []domain.Symbol{start}; level <= maxIndirectCalls; level, queue, further = level+1, further, nil {
			for ; len(queue) > 0; queue = queue[1:] {
				at := queue[0]
				if was, isFound := levels[at]; isFound && was <= level || recovers[at] {
					continue
				}
				if _, isFound := found[at]; !isFound {
					found[at] = entry
				}
				levels[at], queue = level, append(queue, held[at]...)
				for _, callee := range callees[at] {
					if held[callee] == nil {
						queue = append(queue, callee)
					} else {
						further = append(further, callee)
					}
				}
			}
		}
	}
	for _, toolsOnly := range []bool{true, false} {
		for _, u := range p.Units {
			for _, d := range u.Definitions {
				if detail := d.Detail.(domain.Define); !toolsOnly || detail.Action == domain.Tool {
					search(detail.At.Action(), Entry{detail.Action, u.Path, domain.Step{Place: d.Step.Place, Note: "the " + string(detail.Action) + " is defined here"}})
				}
			}
		}
	}
	for _, u := range p.Units {
		for _, c := range p.trafficOf(u).Callers {
			if c.IsModel {
				search(c.Function, Entry{domain.Model, u.Path, c.Step})
			}
		}
	}
	return found
}

// isShielded reports whether a package runs together with code that recovers from the panic of a request.
func (p *Program) isShielded(path string) bool {
	return slices.ContainsFunc(p.Units, func(u *Unit) bool {
		return slices.ContainsFunc(p.trafficOf(u).Callers, func(c Caller) bool { return c.Shields }) && p.runTogether(path, u.Path)
	})
}

// HasClients reports whether a package is shown to run in a program that answers others.
func (p *Program) HasClients(path string) bool {
	r := p.findRoutes(false)
	answers := func(r Receipt) bool { return r.Receiver.Kind == Client }
	showsAnswer := func(d domain.Delivery) bool {
		return (d.Send.To.IsLibrary() || d.IsDirect()) && !p.StaysLocal(path, d.Send) &&
			slices.ContainsFunc(d.From, func(from domain.Symbol) bool { return r.answered[from] })
	}
	isHandled := slices.ContainsFunc(p.Receivers(path, AnyRun), func(r *Receiver) bool { return r.Kind == Handler })
	return isHandled || slices.ContainsFunc(p.Units, func(u *Unit) bool {
		return p.runTogether(path, u.Path) && (slices.ContainsFunc(u.Receipts, answers) || slices.ContainsFunc(p.trafficOf(u).Deliveries, showsAnswer))
	})
}
