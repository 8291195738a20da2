package link

import (
	"cmp"
	"math"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
)

// A Receiver is where an error ends up.
type Receiver struct {
	Kind    ReceiverKind
	Package string
	Step    domain.Step
	// Function is the one that holds a Handler or a Test.
	Function string
	// Code is a Test as written, and Found is what an error is that passes it.
	Code  string
	Found domain.Narrowing
	// Answers marks a Client that is genkit.Handler, which writes the answer to a failure itself.
	Answers bool
}

// A ReceiverKind is a kind of receiver.
type ReceiverKind uint8

// The kinds.
const (
	Client  ReceiverKind = iota // Genkit's handler, which answers by the status
	Test                        // a look for a status or a sentinel
	Model                       // the return of a model or of its middleware
	Tool                        // the return of a tool
	Handler                     // the program's own handler
	Flow                        // the return of a flow, whether or not anything serves it
)

// reach is the graph along which errors go to their receivers.
type reach struct {
	next      map[Node][]Node
	receivers map[Node][]*Receiver
	// below holds the receivers from each node that has been asked about.
	below map[Node][]*Receiver
}

// Receivers lists those who get the errors that a package makes at the places, the nearest first.
// It does not consider the conditions that an error meets behind a symbol.
func (p *Program) Receivers(path string, made ...domain.Place) (receivers []*Receiver) {
	if p.reach == nil {
		p.reach = p.newReach()
	}
	for _, place := range made {
		receivers = append(receivers, p.reach.from(Node{Place: place})...)
	}
	return domain.Filter(receivers, func(r *Receiver) bool { return p.runTogether(path, r.Package) })
}

func (p *Program) newReach() *reach {
	r := &reach{next: map[Node][]Node{}, receivers: map[Node][]*Receiver{}, below: map[Node][]*Receiver{}}
	connect := func(from []Node, to Node) {
		for _, n := range from {
			r.next[n] = append(r.next[n], to)
		}
	}
	var wanted []Node
	for _, u := range p.Units {
		for _, passage := range u.Passages {
			connect(passage.From, Node{Place: passage.To})
			wanted = append(wanted, passage.From...)
		}
		for i, receipt := range u.Receipts {
			for _, n := range p.withUnknownFlows(receipt) {
				r.receivers[n] = append(r.receivers[n], &u.Receipts[i].Receiver)
			}
			wanted = append(wanted, receipt.From...)
		}
	}
	// Only the symbols that lead to a receiver need edges.
	seen := map[domain.Symbol]bool{"": true}
	for ; len(wanted) > 0; wanted = wanted[1:] {
		if n := wanted[0]; !seen[n.Symbol] {
			seen[n.Symbol] = true
			inputs, _ := p.inputsOf(n.Symbol)
			for _, o := range inputs {
				from := nodesOf([]*domain.Origin{o})
				connect(from, n)
				wanted = append(wanted, from...)
			}
		}
	}
	return r
}

// withUnknownFlows returns the nodes of a receipt. A handler whose flow cannot be traced may serve any.
func (p *Program) withUnknownFlows(receipt Receipt) []Node {
	isUntraced := func(n Node) bool {
		if n.Symbol == "" {
			return false
		}
		s := p.solve(n.Symbol)
		return !s.isBound || slices.ContainsFunc(s.errors.Origins, func(o *domain.Origin) bool { return !o.IsFlow })
	}
	if receipt.Receiver.Kind == Client && p.Extent != Partial && slices.ContainsFunc(receipt.From, isUntraced) {
		return append(slices.Clip(receipt.From), Node{Place: domain.EveryFlow})
	}
	return receipt.From
}

func (r *reach) from(start Node) []*Receiver {
	if found, ok := r.below[start]; ok {
		return found
	}
	var found []*Receiver
	seen := map[Node]bool{start: true}
	for queue := []Node{start}; len(queue) > 0; queue = queue[1:] {
		// A symbol merges the errors of all its callers, of which the closest is the likeliest to get this one.
		found = append(found, slices.SortedStableFunc(slices.Values(r.receivers[queue[0]]), func(a, b *Receiver) int {
			return cmp.Compare(distance(start.Place, a.Step.Place), distance(start.Place, b.Step.Place))
		})...)
		for _, n := range r.next[queue[0]] {
			if !seen[n] {
				seen[n] = true
				queue = append(queue, n)
			}
		}
	}
	if seen[Node{Place: otherRun}] && start.Place != AnyRun {
		// Runs are not told apart, and one whose error leaves a model is most likely a model's.
		found = append(found, domain.Filter(r.from(Node{Place: AnyRun}), func(r *Receiver) bool { return r.Kind != Model })...)
	}
	r.below[start] = found
	return found
}

// distance counts the lines between two places, those upwards twice. Other files are as far as can be.
func distance(from, to domain.Place) int {
	if from.File != to.File {
		return math.MaxInt
	}
	return max(to.Line-from.Line, 2*(from.Line-to.Line))
}
