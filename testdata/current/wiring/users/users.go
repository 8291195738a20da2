// Package users flattens whatever comes through the ports, and imports nothing of Genkit either.
package users

import (
	"errors"
	"fmt"
	"io"

	"example.com/current/wiring/ports"
)

func Interfaces(a ports.Embedding, b ports.EmbeddingTwin, c ports.Decorated, d ports.DecoratedTwin, e ports.Adapted) []error {
	return []error{
		fmt.Errorf("%v", a.Get()), // want `drops NOT_FOUND from a.Get`
		fmt.Errorf("%v", b.Get()),
		fmt.Errorf("%v", c.Load()), // want `drops ABORTED from c.Load`
		fmt.Errorf("%v", d.Load()),
		fmt.Errorf("%v", e.Handle()), // want `drops OUT_OF_RANGE from e.Handle`
	}
}

func Generics(numbers ports.Generic[int], texts ports.Generic[string]) []error {
	_, a := numbers.Fetch()
	_, b := texts.Fetch()
	return []error{
		fmt.Errorf("%v", a), // want `drops UNAVAILABLE from numbers.Fetch`
		fmt.Errorf("%v", b),
	}
}

func Constrained[C ports.Constraint, D ports.ConstraintTwin](c C, d D) []error {
	return []error{
		fmt.Errorf("%v", c.Check()), // want `drops PERMISSION_DENIED from c.Check`
		fmt.Errorf("%v", d.Check()),
	}
}

func Unconverted(a ports.Fitted, b ports.FittedTwin, c ports.Chosen, d ports.Faked) []error {
	return []error{
		fmt.Errorf("%v", a.Fit()), // want `drops ALREADY_EXISTS from a.Fit`
		fmt.Errorf("%v", b.FitPlainly()),
		fmt.Errorf("%v", c.Fit()),
		fmt.Errorf("%v", d.Fake()),
	}
}

func Stored(h *ports.Hooks) []error {
	return []error{
		fmt.Errorf("%v", h.Before()), // want `drops NOT_FOUND from h.Before`
		fmt.Errorf("%v", h.BeforeTwin()),
		fmt.Errorf("%v", h.Last), // want `drops NOT_FOUND from h.Last`
		fmt.Errorf("%v", h.LastTwin),
		fmt.Errorf("%v", ports.Table["a"]()), // want `drops NOT_FOUND from ports.Table`
		fmt.Errorf("%v", ports.TableTwin["a"]()),
		fmt.Errorf("%v", ports.Variable()), // want `drops NOT_FOUND from ports.Variable`
		fmt.Errorf("%v", ports.VariableTwin()),
	}
}

// What one caller's function returns does not reach another caller.
func Callbacks(tx ports.Transaction, getter ports.Embedding) []error {
	return []error{
		fmt.Errorf("%v", tx.Run(getter.Get)), // want `drops NOT_FOUND from getter.Get`
		fmt.Errorf("%v", tx.Run(func() error { return io.EOF })),
	}
}

type (
	Flattener     struct{}
	FlattenerTwin struct{}
)

func (Flattener) Report(err error) error     { return fmt.Errorf("%v", err) } // want `drops NOT_FOUND from the parameter err`
func (FlattenerTwin) Report(err error) error { return fmt.Errorf("%v", err) }

func OnFailure(err error) error { return fmt.Errorf("%v", err) } // want `drops NOT_FOUND from the parameter err`

func Arguments(a ports.Reporter, b ports.ReporterTwin, h *ports.Hooks, getter ports.Embedding) []error {
	return []error{a.Report(getter.Get()), b.Report(io.EOF), h.OnFailure(getter.Get())}
}

type Chains struct{ Guarded, GuardedTwin []ports.Middleware }

func (c *Chains) Run() []error {
	run, twin := func() error { return nil }, func() error { return nil }
	for i := range c.Guarded {
		run, twin = c.Guarded[i](run), c.GuardedTwin[i](twin)
	}
	return []error{
		fmt.Errorf("%v", run()), // want `drops UNAUTHENTICATED from c.Guarded`
		fmt.Errorf("%v", twin()),
	}
}

type (
	Bus     struct{ handlers map[string][]func() error }
	BusTwin struct{ handlers map[string][]func() error }
)

func (b *Bus) Subscribe(topic string, f func() error) {
	b.handlers[topic] = append(b.handlers[topic], f)
}
func (b *BusTwin) Subscribe(topic string, f func() error) {
	b.handlers[topic] = append(b.handlers[topic], f)
}

func Publish(bus *Bus, twin *BusTwin) []error {
	return []error{
		fmt.Errorf("%v", bus.handlers["a"][0]()), // want `drops NOT_FOUND from`
		fmt.Errorf("%v", twin.handlers["a"][0]()),
	}
}

var ErrMissing, ErrOther = errors.New("missing"), errors.New("other")

func find(t ports.Tested) error {
	return fmt.Errorf("%v", t.Test()) // want `errors.Is with ErrMissing in Exists no longer recognises it`
}

func findTwin(t ports.Tested) error {
	return fmt.Errorf("%v", t.Test()) // want `errors.Is and errors.As cannot reach it`
}

func Exists(t ports.Tested) bool {
	return !errors.Is(find(t), ErrMissing) || !errors.Is(findTwin(t), ErrOther)
}

// A group's field merges the errors of all its users, but the test that a message names is the one that follows.
type group struct{ err error }

func (g *group) run(f func() error) { g.err = f() }

func Earlier(g *group) bool { return errors.Is(g.err, ErrMissing) }

func Later(g *group, t ports.Tested) bool {
	g.run(func() error { return fmt.Errorf("%v", t.Test()) }) // want `in Later no longer recognises it`
	return errors.Is(g.err, ErrMissing)
}
