package reclassify

import (
	"context"
	"errors"
	"fmt"
	"log"

	"example.com/current/support/store"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func relabelled(name string) error {
	_, err := store.Find(name)
	switch {
	case err == nil:
		return nil
	case name == "wrapped":
		return status.Errorf(status.ErrInternal, "menu: %w", err) // want `^status.Errorf replaces NOT_FOUND from store.Find with INTERNAL: clients would get 500 instead of 404;`
	case name == "flattened":
		return status.Errorf(status.ErrUnavailable, "menu: %v", err) // want `with UNAVAILABLE: clients would get 503 instead of 404`
	case name == "cause":
		return status.Errorf(status.ErrInternal, "menu").WithCause(err) // want `with INTERNAL`
	case name == "old":
		return core.NewError(core.INTERNAL, "menu: %v", err) // want `core.NewError replaces NOT_FOUND`
	case name == "same":
		return status.Errorf(status.ErrNotFound, "menu: %w", err) // want `classifies NOT_FOUND from store.Find again: clients would read "not found" instead of its public message`
	case name == "bare":
		return fmt.Errorf("%w: %v", status.ErrUnavailable, err) // want `status.ErrUnavailable in front replaces NOT_FOUND .* 503 instead of 404`
	case name == "own constructor":
		return failf(status.ErrAborted, "menu: %w", err) // want `failf replaces NOT_FOUND from store.Find with ABORTED`
	}
	return internal(err) // want `internal replaces NOT_FOUND from store.Find with INTERNAL`
}

func internal(err error) error { return status.Errorf(status.ErrInternal, "unexpected: %w", err) }

func failf(sentinel *status.Sentinel, format string, args ...any) error {
	return status.Errorf(sentinel, format, args...)
}

func replaced(ctx context.Context, g *genkit.Genkit, name string) error {
	if _, err := store.Find(name); err != nil {
		log.Print(err)
		return status.Errorf(status.ErrInternal, "lookup of %s failed", name) // want `this new error replaces NOT_FOUND`
	}
	if _, err := genkit.Generate(ctx, g); err != nil {
		return status.ErrUnavailable // want `replaces the status from genkit.Generate with UNAVAILABLE: clients would get 503 whatever`
	}
	return nil
}

func rest(table int) error {
	err := store.Reserve(table)
	if err == nil || errors.Is(err, status.ErrInvalidArgument) {
		return err
	}
	return status.Errorf(status.ErrInternal, "reserve: %w", err) // want `replaces UNAVAILABLE from store.Reserve with INTERNAL`
}

func deferred(name string) (err error) {
	defer func() {
		if err != nil {
			err = status.Errorf(status.ErrInternal, "menu: %w", err) // want `replaces NOT_FOUND`
		}
	}()
	_, err = store.Find(name)
	return err
}

func afterSuccessHasLeft(name string) (err error) {
	if e := store.Reserve(1); e != nil {
		err = status.Errorf(status.ErrInternal, "failed") // want `this new error replaces INVALID_ARGUMENT`
		return
	}
	if _, err = store.Find(name); err == nil {
		return nil
	}
	return status.PublicErrorf(status.ErrInternal, "sorry") // want `this new error replaces NOT_FOUND`
}

func otherShapes(table int) error {
	if store.Reserve(table) != nil {
		return status.Errorf(status.ErrInternal, "sorry") // want `this new error replaces`
	}
	switch err := store.Reserve(table); {
	case err != nil:
		sorry := status.Errorf(status.ErrInternal, "sorry") // want `this new error replaces`
		log.Print(sorry)
		return sorry
	}
	if err := store.Reserve(table); err == nil {
		return nil
	} else {
		return status.Errorf(status.ErrInternal, "sorry") // want `this new error replaces`
	}
}
