// Package setup wires the ports.
package setup

import (
	"fmt"
	"io"

	"example.com/current/wiring/ports"
	"example.com/current/wiring/users"
	"github.com/firebase/genkit/go/core/status"
)

type classified struct{}

func (classified) Get() error          { return status.ErrNotFound }
func (classified) Load() error         { return status.ErrAborted }
func (classified) Fetch() (int, error) { return 0, status.ErrUnavailable }
func (classified) Check() error        { return status.ErrPermissionDenied }
func (classified) Fit() error          { return status.ErrAlreadyExists }

type plain struct{}

func (plain) Get() error               { return io.EOF }
func (plain) Load() error              { return io.EOF }
func (plain) Fetch() (string, error)   { return "", io.EOF }
func (plain) Check() error             { return io.EOF }
func (plain) Fit() error               { return io.EOF }
func (plain) FitPlainly() error        { return io.EOF }
func (plain) Fake() error              { return io.EOF }
func (plain) Run(f func() error) error { return f() }

type (
	decorator     struct{ next ports.Decorated }
	decoratorTwin struct{ next ports.DecoratedTwin }
)

func (d decorator) Load() error     { return fmt.Errorf("cached: %w", d.next.Load()) } // want `wrapped with no check for nil`
func (d decoratorTwin) Load() error { return fmt.Errorf("cached: %w", d.next.Load()) } // want `wrapped with no check for nil`

// An assertion of this kind wires nothing.
var _ ports.Chosen = classified{}

func guard(func() error) func() error     { return func() error { return status.ErrUnauthenticated } }
func guardTwin(func() error) func() error { return func() error { return io.EOF } }

func (classified) Test() error { return status.Errorf(status.ErrNotFound, "row: %w", users.ErrMissing) }

func Wire() {
	users.Exists(classified{})
	ports.Topic(&users.Bus{}).Subscribe("a", classified{}.Get)
	ports.TopicTwin(&users.BusTwin{}).Subscribe("a", plain{}.Get)
	_ = []any{ports.Quoting(func() error { return status.ErrDataLoss }), ports.QuotingTwin(plain{}.Get)}
	(&users.Chains{Guarded: []ports.Middleware{guard}, GuardedTwin: []ports.Middleware{guardTwin}}).Run()
	outOfRange := ports.AdaptedFunc(func() error { return status.ErrOutOfRange })
	users.Interfaces(classified{}, plain{}, decorator{decorator{classified{}}}, decoratorTwin{decoratorTwin{plain{}}}, outOfRange)
	users.Generics(classified{}, plain{})
	users.Constrained(classified{}, plain{})
	users.Unconverted(nil, nil, plain{}, plain{})
	users.Callbacks(plain{}, nil)

	hooks := &ports.Hooks{Before: classified{}.Get, BeforeTwin: plain{}.Get, OnFailure: users.OnFailure}
	hooks.Last, hooks.LastTwin = classified{}.Get(), plain{}.Get()
	ports.Table["a"], ports.TableTwin["a"] = classified{}.Get, plain{}.Get
	ports.Variable, ports.VariableTwin = classified{}.Get, plain{}.Get
	users.Arguments(users.Flattener{}, users.FlattenerTwin{}, hooks, nil)
}
