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
		// Translates is whether it stops some Genkit errors of handlers, and Classifies whether it gives a failed call a Genkit status.
		Translates, Classifies bool
	}
)

func (Register) Note() string  { return "the handler is registered here" }
func (Intercept) Note() string { return "this interceptor gets it" }

func init() {
	codec.Register(Register{})
	codec.Register(Intercept{})
}
