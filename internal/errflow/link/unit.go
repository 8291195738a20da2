// Package link joins the packages of a program. It finds what lies behind each symbol (the wiring), who is
// shown to receive each error (the reach), and where else that may get (the escapes). It sees no syntax.
package link

import (
	"slices"

	"github.com/statuslint/statuslint/internal/codec"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
	"github.com/statuslint/statuslint/internal/genkit"
)

// A Unit is all that the link step needs of one package, without its tests.
type Unit struct {
	Path string
	// Imports leaves out the standard library.
	Imports []string
	// IsCommand is whether it is a main package, and IsImportable whether other modules can import it.
	IsCommand, IsImportable bool
	// IsOwn is whether it is in a module that is being worked on.
	IsOwn  bool
	Genkit genkit.API
	// UsesRecovery is whether it sets up middleware that acts on a model's status.
	UsesRecovery bool

	Bindings    []domain.Binding
	Definitions []Definition
	Passages    []Passage
	Receipts    []Receipt
	Services    Services
	Limits      []Limit
	// Traffic is encoded, since most runs never ask for it.
	Traffic codec.Packed[Traffic]
	// Graph, unlike the rest, covers the tests too. It is nil for a part of Genkit, which has a model instead.
	Graph *sink.Graph
	// Unread holds the package's files for other builds.
	Unread []sink.Unread
	// Publications are the public errors that are made of other texts.
	Publications []*domain.Use
}

// A Definition is a use that defines an action.
type Definition struct {
	domain.Use
	Step domain.Step
}

// Action is the kind of action.
func (d Definition) Action() domain.Action { return d.Detail.(domain.Define).Action }

// A Node is errors on their way: those made at a place, or those behind a symbol.
type Node struct {
	Place  domain.Place
	Symbol domain.Symbol
}

// A Passage says that whoever receives the errors of To also receives those of From, in some form.
type Passage struct {
	From []Node
	To   domain.Place
}

// A Receipt says that a receiver gets the errors of From.
type Receipt struct {
	From     []Node
	Receiver Receiver
}

// A Limit is a bound of the analysis that has been reached.
type Limit struct {
	// Place is zero if the bound is on the whole program.
	Place   domain.Place
	Message string
}

// AnyRun stands for the errors of all calls that run a model or another action.
var AnyRun = domain.Place{File: "any run of an action"}

// otherRun is the way into [AnyRun] from an action that is no model.
var otherRun = domain.Place{File: "an action that is no model"}

// nodesOf returns the nodes of the origins that a check may ask about.
func nodesOf(origins []*domain.Origin) (nodes []Node) {
	for _, o := range origins {
		var n Node
		switch {
		case o.AsText || o.MayBeNonError || o.IsRoutine() || o.Kind() == domain.Context:
			continue
		case o.Symbol != "":
			n.Symbol = o.Symbol
		case o.AtRunTime:
			n.Place = AnyRun
		case o.Keep == domain.KeepFlows:
			n.Place = domain.EveryFlow
		default:
			n.Place = o.Start()
		}
		if n != (Node{}) && !slices.Contains(nodes, n) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// Add takes from a use, which is made at a place, what bears on the whole program.
func (u *Unit) Add(use *domain.Use, at domain.Place) {
	step := domain.Step{Place: at, Note: use.Detail.Note()}
	switch detail := use.Detail.(type) {
	case domain.Flatten:
		for _, to := range Flattened(use) {
			u.addPassage(use, to)
		}
	case domain.Publish:
		u.Publications = append(u.Publications, use.Portable())
	case domain.Define:
		u.addDefinition(use, detail, step)
	case domain.Register, domain.Intercept:
		u.Services.add(detail, step)
	case domain.Serve:
		u.addReceipt(use, Receiver{Kind: Client, Step: step, Answers: !detail.ReturnsErrors})
	case domain.Answer:
		u.addReceipt(use, Receiver{Kind: Handler, Step: step, Function: detail.Function})
	case domain.Examine:
		u.addReceipt(use, Receiver{Kind: Test, Step: step, Function: detail.Function, Code: detail.Code, Found: detail.Found})
	}
}

// Flattened returns where the errors are made that a [domain.Flatten] gives in place of its origins.
func Flattened(use *domain.Use) (places []domain.Place) {
	if use.Helper.Name != "" {
		return []domain.Place{use.Helper.Step.Place}
	}
	for _, o := range use.Result {
		if (o.Lossy && o.Provider == "") || o.Provider == domain.HTTPResponse {
			places = append(places, o.Start())
		}
	}
	return places
}

func (u *Unit) addDefinition(use *domain.Use, detail domain.Define, step domain.Step) {
	switch detail.Action {
	case domain.Flow:
		u.addPassage(use, detail.At)
		u.Passages = append(u.Passages, Passage{From: []Node{{Place: detail.At}}, To: domain.EveryFlow})
		u.addReceipt(use, Receiver{Kind: Flow, Step: step})
	case domain.ContextProvider:
		u.addReceipt(use, Receiver{Kind: Client, Step: step})
	case domain.Tool, domain.ToolMiddleware:
		u.addPassage(use, detail.At)
		u.addReceipt(use, Receiver{Kind: Tool, Step: step})
	case domain.Agent:
		// Its errors go into its output, so the clients of the agent do not get them as they do a flow's.
		u.Passages = append(u.Passages, Passage{From: []Node{{Place: detail.At}}, To: domain.EveryAgent})
	case domain.OtherAction:
		u.addPassage(use, detail.At)
		u.addPassage(use, otherRun)
	case domain.Evaluator, domain.GenerateMiddleware:
		// The errors of the one become scores, and it is not known which runs the other wraps.
	case domain.Model, domain.Middleware:
		u.addPassage(use, AnyRun)
		u.addReceipt(use, Receiver{Kind: Model, Step: step})
	default:
		u.addPassage(use, otherRun)
	}
	if detail.At != (domain.Place{}) { // and it is not merely a function of a model's shape
		u.Definitions = append(u.Definitions, Definition{*use.Portable(), step})
	}
}

func (u *Unit) addPassage(use *domain.Use, to domain.Place) {
	if from := nodesOf(use.Origins); len(from) > 0 {
		u.Passages = append(u.Passages, Passage{from, to})
	}
}

func (u *Unit) addReceipt(use *domain.Use, r Receiver) {
	if from := nodesOf(use.Origins); len(from) > 0 {
		r.Package = u.Path
		u.Receipts = append(u.Receipts, Receipt{from, r})
	}
}

// ForgetReceivers leaves out all that the package does with the status and the Details of the errors that it gets.
func (u *Unit) ForgetReceivers() {
	u.Receipts = nil
	for i := 0; u.Graph != nil && i < len(u.Graph.Edges); i++ {
		u.Graph.Edges[i].Sinks &^= sink.WritesDetails | sink.TestsDetails | sink.ReadsStack
	}
}

// AsDependency returns the part of a unit that counts if the package is someone
// else's: what lies behind its symbols, where errors go in it, and the models that it defines.
func (u *Unit) AsDependency() *Unit {
	return &Unit{
		Path: u.Path, Imports: u.Imports, Genkit: u.Genkit, IsImportable: true, Graph: u.Graph, Services: Services{Interceptors: u.Services.Interceptors},
		Bindings:    domain.Filter(u.Bindings, func(b domain.Binding) bool { return b.Evidence <= domain.Fitting }),
		Definitions: domain.Filter(u.Definitions, func(d Definition) bool { return d.Action().IsProvider() }),
	}
}
