// Package ports imports nothing of Genkit. Each thing in it comes twice: package setup
// puts a status behind the one, and only plain errors behind its twin.
package ports

import "fmt"

type Getter interface{ Get() error }

type (
	Embedding     interface{ Getter }
	EmbeddingTwin interface{ Getter }
)

type (
	Decorated     interface{ Load() error }
	DecoratedTwin interface{ Load() error }
)

type Generic[T any] interface{ Fetch() (T, error) }

type (
	Constraint     interface{ Check() error }
	ConstraintTwin interface{ Check() error }
)

// Nothing is converted to these, so the types that fit them count.
type (
	Fitted     interface{ Fit() error }
	FittedTwin interface{ FitPlainly() error }
)

// A type with a status fits Chosen, but only a plain one is converted to it. Faked has a status in a test.
type (
	Chosen interface{ Fit() error }
	Faked  interface{ Fake() error }
)

type (
	Adapted     interface{ Handle() error }
	AdaptedFunc func() error
)

func (f AdaptedFunc) Handle() error { return f() }

// A Topic has lists of functions, which a method of an interface adds to.
type (
	Topic       interface{ Subscribe(string, func() error) }
	TopicTwin   interface{ Subscribe(string, func() error) }
	Quoting     func() error
	QuotingTwin func() error
)

func (f Quoting) Handle() error     { return fmt.Errorf("%v", f()) } // want `drops DATA_LOSS from the parameter f`
func (f QuotingTwin) Handle() error { return fmt.Errorf("%v", f()) }

type Tested interface{ Test() error }

// A Transaction runs a function, and returns its error.
type Transaction interface{ Run(func() error) error }

type (
	Reporter     interface{ Report(error) error }
	ReporterTwin interface{ Report(error) error }
)

// A Middleware wraps a function in another.
type Middleware func(next func() error) func() error

type Hooks struct {
	Before, BeforeTwin func() error
	Last, LastTwin     error
	OnFailure          func(error) error
}

var (
	Table     = map[string]func() error{}
	TableTwin = map[string]func() error{}

	Variable, VariableTwin func() error
)
