// Package sought prints the fields of error types that it looks for, in errors that have the type and in errors that do not.
package sought

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/firebase/genkit/go/genkit"
	"golang.org/x/sync/errgroup"
)

type service struct{ g *genkit.Genkit }

func (s service) ask(ctx context.Context) error {
	_, err := genkit.Generate(ctx, s.g)
	return err
}

// A wrapper has the status of its cause.
type wrapper struct {
	Detail string
	Cause  error
}

func (w *wrapper) Error() string { return "failed" }
func (w *wrapper) Unwrap() error { return w.Cause }

func wrap(err error) *wrapper { return &wrapper{Detail: err.Error(), Cause: err} }

// A problem has only its text.
type problem struct{ Detail string }

func (p *problem) Error() string { return "failed" }

func (p *problem) with(err error) *problem {
	changed := *p
	changed.Detail = err.Error()
	return &changed
}

var errFailed = &problem{}

func (s service) wrapped(ctx context.Context) error { return wrap(s.ask(ctx)) }

func (s service) wrappedAtTimes(ctx context.Context, isBare bool) error {
	err := s.ask(ctx)
	if isBare {
		return err
	}
	return fmt.Errorf("ask: %w", wrap(err))
}

func (s service) copied(ctx context.Context) error { return errFailed.with(s.ask(ctx)) }

func (s service) filled(ctx context.Context) error {
	p := new(problem)
	p.Detail = s.ask(ctx).Error()
	return p
}

func (s service) declared(ctx context.Context) error {
	var w wrapper
	w.Cause = s.ask(ctx)
	w.Detail = w.Cause.Error()
	return &w
}

func (s service) inGroup(ctx context.Context, run func(context.Context) error) error {
	var group errgroup.Group
	group.Go(func() error { return run(ctx) })
	return group.Wait()
}

func inPlace(ctx context.Context, w http.ResponseWriter, s service) {
	var found *wrapper
	if errors.As(s.wrapped(ctx), &found) {
		fmt.Fprint(w, found.Detail) // want `this sends the non-public text`
	}
	if errors.As(s.ask(ctx), &found) {
		fmt.Fprint(w, found.Detail)
	}
	if errors.As(s.wrappedAtTimes(ctx, false), &found) {
		fmt.Fprint(w, found.Detail) // want `this sends`
	}
	if errors.As(errors.Join(ctx.Err(), s.wrapped(ctx)), &found) {
		fmt.Fprint(w, found.Detail) // want `this sends`
	}
	if errors.As(s.inGroup(ctx, s.wrapped), &found) {
		fmt.Fprint(w, found.Detail) // want `this sends`
	}
	if errors.As(s.inGroup(ctx, s.ask), &found) {
		fmt.Fprint(w, found.Detail)
	}
}

func madeWithNoLiteral(ctx context.Context, w http.ResponseWriter, s service) {
	if p, ok := s.copied(ctx).(*problem); ok {
		fmt.Fprint(w, p.Detail) // want `this sends`
	}
	if p, ok := s.filled(ctx).(*problem); ok {
		fmt.Fprint(w, p.Detail) // want `this sends`
	}
	if p, ok := s.wrapped(ctx).(*problem); ok {
		fmt.Fprint(w, p.Detail)
	}
	switch found := s.declared(ctx).(type) {
	case *wrapper:
		fmt.Fprint(w, found.Detail) // want `this sends`
	}
}

func detailOfWrapped(err error) string {
	var found *wrapper
	if errors.As(err, &found) {
		return found.Detail
	}
	return "sorry"
}

func detailOfBare(err error) string {
	var found *wrapper
	if errors.As(err, &found) {
		return found.Detail
	}
	return "sorry"
}

func inHelpers(ctx context.Context, w http.ResponseWriter, s service) {
	fmt.Fprint(w, detailOfWrapped(s.wrapped(ctx))) // want `this sends`
	fmt.Fprint(w, detailOfBare(s.ask(ctx)))
}

type port interface {
	wrapped(context.Context) error
	ask(context.Context) error
}

var _ port = service{}

func behindAnInterface(ctx context.Context, w http.ResponseWriter, p port) {
	var found *wrapper
	if errors.As(p.wrapped(ctx), &found) {
		fmt.Fprint(w, found.Detail) // want `this sends`
	}
	if errors.As(p.ask(ctx), &found) {
		fmt.Fprint(w, found.Detail)
	}
}

func lostFromSight(ctx context.Context, w http.ResponseWriter, key any) {
	var found *wrapper
	if errors.As(ctx.Value(key).(error), &found) {
		fmt.Fprint(w, found.Detail) // want `this sends`
	}
	if errors.As(ctx.Err(), &found) {
		fmt.Fprint(w, found.Detail)
	}
}

// Answer is given its errors by other modules.
func Answer(w http.ResponseWriter, err error) {
	var found *wrapper
	if errors.As(err, &found) {
		fmt.Fprint(w, found.Detail) // want `this sends`
	}
}
