// Package sink describes everywhere that an error may end up.
//
// The interpreter leaves out what it cannot follow, so it can show that an error gets somewhere,
// but never that it does not. A [Graph] errs the other way: it has every way that a value may take,
// and a way that cannot be followed ends at [Unknown]. Package escape builds it, and link searches it.
package sink

import "github.com/statuslint/statuslint/internal/errflow/domain"

// A Set holds things that code does with an error.
type Set uint16

// The sinks. Code that only drops an error or compares it with == is none.
const (
	Unknown      Set = 1 << iota // it goes where it cannot be followed
	API                          // callers out of sight get it
	Client                       // genkit.Handler answers with it, or may: its flow goes where it cannot be followed
	Handler                      // the program's own handler deals with it
	Model                        // a model returns it, to Retry and Fallback
	Status                       // status.Of(err), errors.Is(err, status.ErrNotFound)
	Cancellation                 // errors.Is(err, context.Canceled)
	Cause                        // a branch depends on what it wraps, as with errors.Is(err, io.EOF)
	Publicity                    // a branch depends on whether it is public, other than to pick the text for a client
	Type                         // errors.As(err, &statusErr), errors.Unwrap(err)
	Text                         // err.Error(), a log, an encoder
	Join                         // errors.Join(err, other)

	// These concern the Details of a status error.

	WritesDetails // e.Details["key"] = value
	TestsDetails  // e.Details == nil
	ReadsStack    // e.Details["stack"], or anything that shows the whole map
)

// A Graph is the ways of errors through one package, its tests included. A node stands for values
// that hold errors: an error itself, a collection, a pointer, a flow, or a function that returns one.
type Graph struct {
	// Package is the name in the package clause, and Dir the folder.
	Package, Dir   string
	Files, Imports []string
	// Nodes is the highest node. They count from 1.
	Nodes   Node
	Shared  []Shared
	Sources []Source
	Edges   []Edge
}

// A Node is a number that has a meaning in one graph.
type Node int32

// A Position is a place in one of the graph's files.
type Position struct{ File, Line, Column int32 }

// Place spells a position out.
func (g *Graph) Place(at Position) domain.Place {
	return domain.Place{File: g.Files[at.File], Line: int(at.Line), Column: int(at.Column)}
}

// An Edge leads to another node, or else to sinks.
type Edge struct {
	From, To Node
	Sinks    Set
	At       Position
}

// A Source is the node for the error, the flow or the Details that an expression gives.
type Source struct {
	Node Node
	At   Position
}

// Shared is a node that other packages have too.
type Shared struct {
	Node Node
	Slot Slot
}

// A Slot is the results or a parameter of a function, a field, or a variable.
type Slot struct {
	// Package is the one that declares it, or "" if it belongs to the whole program.
	Package string
	// Name is the identifier by which code refers to it, and Part tells apart the slots of one name.
	Name, Part string
	// IsMember marks a field or a method, which code can name without importing its package.
	IsMember bool
	// IsInput marks a parameter.
	IsInput bool
}

// The slots that have no declaration.
var (
	// EveryFlow holds the errors of all flows, and EveryRun those of all other actions.
	EveryFlow = Slot{Part: "every flow"}
	EveryRun  = Slot{Part: "every run"}
	// EveryTask holds those of the tasks of all errgroups, which become the cause of a context.
	EveryTask = Slot{Part: "every task"}
	// EveryPanic leads to each call of recover.
	EveryPanic = Slot{Part: "every panic"}
	// EveryLog leads to each place where the program's own slog handler takes a value out.
	EveryLog = Slot{Part: "every log"}
	// EveryRelay holds the errors whose status another server may have picked, besides those of EveryRun.
	EveryRelay = Slot{Part: "every relayed status"}
	// EveryLoss leads to each place where an error may turn up again after it got to Unknown.
	EveryLoss = Slot{Part: "every lost error"}
	// EveryDetails leads to each place that reads the Details of a status error.
	EveryDetails = Slot{Part: "the details of any error"}
)

// An Unread is a Go file that was not analysed, such as one for another build. It may do anything with what it names.
type Unread struct {
	Path, Package string
	Imports       []string
	Names         []Name
	// FindsFlows is whether it may list the program's flows, and Details what it may do with those of an error.
	FindsFlows bool
	Details    Set
}

// A Name is the first mention of an identifier.
type Name struct {
	Text string
	Line int32
	// IsMember is whether it follows a dot.
	IsMember bool
}
