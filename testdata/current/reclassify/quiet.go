package reclassify

import (
	"context"
	"errors"
	"fmt"

	"example.com/current/support/store"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func atTheSource(ctx context.Context, path string, visit func() error) error {
	if err := store.Open(path); err != nil {
		return status.Errorf(status.ErrNotFound, "open: %w", err)
	}
	if err := ctx.Err(); err != nil {
		return status.Errorf(status.ErrAborted, "stopped: %w", err)
	}
	if err := visit(); err != nil {
		return internal(err)
	}
	if err := store.Open(path); err != nil {
		return status.ErrNotFound
	}
	return nil
}

func isBusy(err error) bool {
	s := status.Of(err)
	return s == status.ResourceExhausted || s == status.Unavailable
}

func guarded(ctx context.Context, g *genkit.Genkit) error {
	_, err := genkit.Generate(ctx, g)
	if errors.Is(err, ai.ErrModelNotFound) {
		return status.Errorf(status.ErrInternal, "misconfigured: %w", err)
	}
	if status.Of(err) == status.Unauthenticated {
		return status.Errorf(status.ErrInternal, "our key: %w", err)
	}
	if isBusy(err) {
		return status.PublicErrorf(status.ErrUnavailable, "try later").WithCause(err)
	}
	switch status.Of(err) {
	case status.PermissionDenied, status.FailedPrecondition:
		return internal(err)
	}
	if _, ok := status.Classified(err); !ok {
		return status.Errorf(status.ErrUnavailable, "model: %w", err)
	}
	if ctx.Err() != nil {
		return status.Errorf(status.ErrCancelled, "stopped: %w", err)
	}
	var e *status.Error
	if errors.As(err, &e) && e.Status == status.Aborted {
		return status.Errorf(status.ErrUnavailable, "conflict: %w", e)
	}
	if !errors.Is(err, status.ErrOutOfRange) {
		return err
	}
	return status.Errorf(status.ErrInvalidArgument, "too long: %w", err)
}

func kept(name string) error {
	_, err := store.Find(name)
	switch {
	case err == nil:
		return nil
	case name == "base":
		return status.Errorf(status.Base(status.Of(err)), "menu: %w", err)
	case name == "subtype":
		return status.Errorf(store.ErrSoldOut, "menu: %w", err)
	case name == "public":
		return status.PublicErrorf(status.ErrNotFound, "not on the menu").WithCause(err)
	case name == "not public before":
		return status.Errorf(status.ErrNotFound, "menu: %w", store.Missingf("gone"))
	}
	return fmt.Errorf("%w: %w", status.ErrUnavailable, err)
}

func unrelated(name string) error {
	dish, err := store.Find(name)
	if err != nil {
		if errors.Is(err, store.ErrNoDish) {
			return status.PublicErrorf(status.ErrInvalidArgument, "choose from the menu")
		}
		return err
	}
	if dish == "" {
		return status.Errorf(status.ErrInternal, "empty dish")
	}
	return nil
}

func translate(err error) error {
	if errors.Is(err, status.ErrNotFound) {
		return status.Errorf(status.ErrInvalidArgument, "no such dish: %w", err)
	}
	return status.Errorf(status.ErrInternal, "unexpected: %w", err)
}

func translated(table int) error { return translate(store.Reserve(table)) }
