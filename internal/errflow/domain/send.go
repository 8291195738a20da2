package domain

// Send writes the text of Origins to a client. If it takes the whole program to tell
// whether anybody gets it, Result stands for the places that hold an [Outlet] in that case.
type Send struct {
	// Writer, if set, is the parameter that must be a response for this to be so.
	Writer int
	Via    Route
	// To, if set, is the conduit that gets the text. The whole program tells whether that leads to a client.
	To Symbol
	// Callee spells the function that takes it there.
	Callee string
	// IsServerError is whether the response has a 5xx code.
	IsServerError bool
	// IsOverMCP is whether it goes to the clients of an MCP server.
	IsOverMCP bool
	// SetsCode is whether it also gives the response its HTTP code, which cannot be done once a stream has begun.
	SetsCode bool
	// Hook, if the program binds it, replaces the framework's way of answering an error.
	Hook Symbol
}

// These are bound if the program serves MCP on its standard output, or over the network.
const MCPOnStdio, MCPOnNetwork Symbol = "MCP on standard output", "MCP on the network"

// Conduit returns the symbol that the use sends text into, or "".
func (u *Use) Conduit() Symbol {
	send, _ := u.Detail.(Send)
	return send.To
}

// A Route is a way by which text gets to a client.
type Route uint8

// The routes.
const (
	InResponse Route = iota
	InTemplate
	InResult      // of a function that is a flow or a framework's handler
	InChunk       // of a flow's stream
	InReturnedErr // which a framework answers with its text
	InToolResult  // which only a model reads
	InCall        // of a library, an interface's method or a callback
	InDatabase
)

// An Outlet is a kind of function or writer whose output goes to clients.
type Outlet uint8

// The outlets.
const (
	NoOutlet Outlet = iota
	FlowOutlet
	HandlerOutlet // of a framework's handler, or the writer of a response
)

// At returns the origin that marks an outlet, which is set up at a step. It is no error.
func (outlet Outlet) At(step Step) *Origin {
	o := TextOf("")
	o.Outlet, o.Trail = outlet, []Step{step}
	return o
}
