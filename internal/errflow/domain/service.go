package domain

import "github.com/statuslint/statuslint/internal/codec"

// The details of the uses that set up an RPC server or client.
type (
	// Register hands handlers to a server.
	Register struct {
		// Protocol is a models.Protocol.
		Protocol uint8
		// Handlers holds their IDs.
		Handlers []string
		// Unintercepted is whether the server is shown to have no interceptor.
		Unintercepted bool
	}
	// Intercept is a function that stands between RPCs and their handlers or their callers.
	Intercept struct {
		// Translates holds the handlers of which it stops some Genkit errors.
		Translates Handlers
		// Classifies is whether it gives a failed call a Genkit status.
		Classifies bool
	}
)

// Handlers is a set of the kinds of RPC handlers. Most libraries have interceptors of their own for each.
type Handlers uint8

// The kinds.
const (
	UnaryHandlers Handlers = 1 << iota
	StreamHandlers
)

func (Register) Note() string  { return "the handler is registered here" }
func (Intercept) Note() string { return "this interceptor gets it" }

func init() {
	codec.Register(Register{})
	codec.Register(Intercept{})
}
