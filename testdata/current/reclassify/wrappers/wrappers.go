package wrappers

import (
	"context"

	"example.com/current/support/store"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func inTransaction(work func() error) error {
	if err := work(); err != nil {
		return status.Errorf(status.ErrInternal, "transaction: %w", err) // want `replaces INVALID_ARGUMENT from the parameter work with INTERNAL`
	}
	return nil
}

func withFile(work func() error) error {
	if err := work(); err != nil {
		return status.Errorf(status.ErrInternal, "file: %w", err)
	}
	return nil
}

func logged[In, Out any](flow func(context.Context, In) (Out, error)) func(context.Context, In) (Out, error) {
	return func(ctx context.Context, in In) (Out, error) {
		out, err := flow(ctx, in)
		if err != nil {
			return out, status.Errorf(status.ErrInternal, "flow failed") // want `replaces NOT_FOUND from the parameter flow with INTERNAL`
		}
		return out, nil
	}
}

func callers(g *genkit.Genkit) {
	inTransaction(func() error { return store.Reserve(0) })
	withFile(func() error { return store.Open("menu") })
	genkit.DefineFlow(g, "find", logged(func(_ context.Context, name string) (string, error) { return store.Find(name) }))
}

func hook(ctx context.Context, params *ai.ModelParams, next ai.ModelNext) (*ai.ModelResponse, error) {
	resp, err := next(ctx, params)
	if err != nil {
		return nil, status.Errorf(status.ErrInternal, "model: %w", err) // want `replaces the status from next with INTERNAL`
	}
	return resp, nil
}

func atABoundary(name string) []error {
	_, err := store.Find(name)
	return []error{
		status.PublicErrorf(status.ErrUnavailable, "the kitchen is closed").WithCause(err),
		status.Errorf(status.ErrUnavailable, "the kitchen is closed").WithCause(err), // want `replaces NOT_FOUND`
		status.PublicErrorf(status.ErrUnavailable, "closed: %v", err).WithCause(err), // want `replaces NOT_FOUND`
	}
}

func ended(ctx context.Context, done chan error) error {
	select {
	case <-ctx.Done():
		return status.Errorf(status.ErrInternal, "stopped: %w", ctx.Err()) // want `replaces a cancellation or deadline from ctx.Err with INTERNAL: clients would get 500 instead of 499 or 504`
	case <-done:
		return status.Errorf(status.ErrCancelled, "stopped: %w", ctx.Err())
	}
}

func done(ctx context.Context, other chan bool) error {
	select {
	case <-ctx.Done():
		return status.Errorf(status.ErrInternal, "stopped") // want `replaces a cancellation or deadline from the context`
	case <-other:
		return status.Errorf(status.ErrInternal, "stopped")
	}
}

func endedOrNot(ctx context.Context, name string) error {
	if err := ctx.Err(); err != nil {
		return status.Errorf(status.ErrInternal, "stopped") // want `replaces a cancellation or deadline`
	}
	err := store.Open(name)
	if err == nil {
		err = ctx.Err()
	}
	return status.Errorf(status.ErrInternal, "open: %w", err)
}
