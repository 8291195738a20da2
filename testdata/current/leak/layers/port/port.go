// Package port declares what the layers share, and imports nothing of Genkit.
package port

import "context"

type Reply struct {
	Text, Failure string
	Cause         string `json:"-"`
}

// Receipt is like Reply, but only its hidden field gets an error's text.
type Receipt struct {
	Text  string
	Cause string `json:"-"`
}

type Event struct{ Kind, Data string }

type Tick struct{ Kind, Data string }

type Assistant interface {
	Ask(ctx context.Context) (*Reply, error)
	Order(ctx context.Context) Receipt
	Chat(ctx context.Context) string
	Greet(ctx context.Context) string
	Events(ctx context.Context) <-chan Event
	Ticks(ctx context.Context) <-chan Tick
	Flattened(ctx context.Context) error
	Replaced(ctx context.Context) error
}

// A Problem tells a client its Message, and a log its Cause.
type Problem struct {
	Message, Hint string
	Cause         error
}

func (p *Problem) Error() string { return p.Message }
func (p *Problem) Unwrap() error { return p.Cause }

func NewProblem(message string, cause error) *Problem {
	return &Problem{Message: message, Hint: "try later", Cause: cause}
}
