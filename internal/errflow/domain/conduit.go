package domain

import (
	"fmt"
	"slices"
	"strings"
)

// A conduit is a symbol that text passes on its way to a user: a library's client, a column, or the parameter
// of a callback. Nothing is put behind it. A [Send] leads into it, and a value that comes out holds its [TextOf].

// ModelAnswer stands in all text that is made from what a model or a flow has answered.
const ModelAnswer Symbol = "the model's answer"

// Fetched stands in all that is made from what a model or a server has given, in a call whose failure is not swallowed.
// Beside that, an empty result is an extra that the answer can do without.
const Fetched Symbol = "what has been fetched"

const (
	libraryPrefix  = "library "
	emptyPrefix    = "empty result at "
	returnedPrefix = "returned by "
	cutPrefix      = "cut result at "
	inletInfix     = " takes "
)

// LibraryConduit is a library's function or client. If it is given the [ModelAnswer], a user reads what it sends.
func LibraryConduit(name string) Symbol { return Symbol(libraryPrefix + name) }

// IsLibrary reports whether s is a [LibraryConduit].
func (s Symbol) IsLibrary() bool { return strings.HasPrefix(string(s), libraryPrefix) }

// Column is a column of a table, or with no table, all that have its name.
func Column(table, name string) Symbol { return Symbol("column " + table + "." + name) }

// Inlet is an argument of a function, an interface's method or a callback. The index counts from 0, without a receiver.
func Inlet(callee Symbol, index int) Symbol { return Symbol(fmt.Sprint(callee, inletInfix, index)) }

// Returned is the first result of a callback.
func Returned(callee Symbol) Symbol { return returnedPrefix + callee }

// CutReturned is the inverse of [Returned].
func (s Symbol) CutReturned() (callee Symbol, ok bool) {
	rest, ok := strings.CutPrefix(string(s), returnedPrefix)
	return Symbol(rest), ok
}

// Field narrows a conduit that takes structs to one of their fields.
func (s Symbol) Field(name string) Symbol { return s + "." + Symbol(name) }

// CutInlet divides an [Inlet] after its callee.
func (s Symbol) CutInlet() (callee, argument Symbol, ok bool) {
	at := strings.LastIndex(string(s), inletInfix)
	return s[:max(at, 0)], s[max(at, 0):], at >= 0
}

// EmptyResult stands in all that is made from the result of a call whose failure is swallowed.
func EmptyResult(call Place) Symbol { return call.symbol(emptyPrefix) }

// CutResult is the same for a result that may lack only its end, so that no test of it tells.
func CutResult(call Place) Symbol { return call.symbol(cutPrefix) }

// IsEmptyResult reports whether s is an [EmptyResult].
func (s Symbol) IsEmptyResult() bool { return strings.HasPrefix(string(s), emptyPrefix) }

// Checked is bound if a caller looks at whether the result of a method is empty.
func Checked(result Symbol) Symbol { return "checked " + result }

// IsContent reports whether o only tells what a value is made from. Each part of the value is made from that too.
func (o *Origin) IsContent() bool {
	return o.AsText && (o.Symbol == ModelAnswer || o.Symbol == Fetched || o.Symbol.IsEmptyResult() || strings.HasPrefix(string(o.Symbol), cutPrefix))
}

func (p Place) symbol(prefix string) Symbol {
	return Symbol(fmt.Sprintf("%s%s:%d:%d", prefix, p.File, p.Line, p.Column))
}

// Action stands for the function of the action that is defined at a place.
func (p Place) Action() Symbol {
	return Symbol(fmt.Sprintf("action at %s:%d:%d", p.File, p.Line, p.Column))
}

// A Caller is the detail of a use that tells what a function may run, of all that may end the program.
type Caller struct {
	Function Symbol
	Callees  []Symbol
	// IsModel is whether it is a model or its middleware, which Genkit may be handed in any way.
	IsModel bool
	// Recovers is whether it stops the panics of its callees, and Shields whether those may be any request's.
	Recovers, Shields bool
}

// Note describes the use.
func (Caller) Note() string { return "Genkit runs this function" }

// A Link leads from one symbol to another.
type Link struct{ From, To Symbol }

// A Delivery is a [Send] of text that comes from symbols.
type Delivery struct {
	From []Symbol
	Send Send
	// Outlets are the Result of the use.
	Outlets []*Origin
	Step    Step
}

// TellsOfEmptiness reports whether an empty result that goes this way is all that its reader gets. Nobody is told of a saved one.
func (d Delivery) TellsOfEmptiness() bool {
	return d.Send.Via != InDatabase && !slices.Contains(d.From, Fetched)
}

// IsDirect reports whether it is sure to go to a client.
func (d Delivery) IsDirect() bool {
	return d.Send.To == "" && d.Send.Via != InToolResult && d.Send.Writer == 0 && len(d.Outlets) == 0
}
