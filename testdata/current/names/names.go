// Package names has pairs of functions whose names mislead. Their bodies decide.
package names

import (
	"context"
	"errors"
	"fmt"
	"log"

	"example.com/current/support/store"
	"github.com/firebase/genkit/go/core/status"
)

var problems = make(chan error, 1)

func logProblem(err error) { problems <- err }

func deliver(err error) {
	if err != nil {
		log.Print("failed: ", err.Error())
	}
}

func deliverAll(values ...any) { log.Print(values...) }

type logger interface {
	Errorf(format string, args ...any)
	Errand(format string, args ...any)
}

func logged(l logger) {
	err := store.Reserve(0)
	logProblem(fmt.Errorf("reserve: %v", err)) // want `drops INVALID_ARGUMENT`
	deliver(fmt.Errorf("reserve: %v", err))
	deliverAll("oh", fmt.Errorf("reserve: %v", err))
	// With no body to read, the name decides.
	l.Errorf("%v", fmt.Errorf("reserve: %v", err))
	l.Errand("%v", fmt.Errorf("reserve: %v", err)) // want `drops INVALID_ARGUMENT`
}

func isOver(ctx context.Context) bool { return ctx.Err() != nil }

func isDone(ctx context.Context) bool { return ctx.Value("done") != nil }

func ended(ctx context.Context, shape int) error {
	err := store.Reserve(0)
	switch {
	case shape == 0 && isOver(ctx):
		return status.Errorf(status.ErrCancelled, "reserve: %w", err)
	case shape == 1 && isDone(ctx):
		return status.Errorf(status.ErrCancelled, "reserve: %w", err) // want `replaces INVALID_ARGUMENT`
	case shape == 2 && ctx.Err() != nil:
		return status.Errorf(status.ErrCancelled, "reserve: %w", err)
	case shape == 3 && ctx.Err() == nil:
		return status.Errorf(status.ErrCancelled, "reserve: %w", err) // want `replaces INVALID_ARGUMENT`
	case errors.Is(ctx.Err(), context.Canceled):
		return status.Errorf(status.ErrCancelled, "reserve: %w", err)
	case shape == 4 || ctx.Err() != nil:
		return status.Errorf(status.ErrCancelled, "reserve: %w", err) // want `replaces INVALID_ARGUMENT`
	}
	if ctx.Err() == nil {
		return err
	}
	return status.Errorf(status.ErrCancelled, "reserve: %w", err)
}

func fatalistic() {}

func giveUp() { log.Fatal("no") }

func exits(n int) error {
	var err error = status.ErrNotFound
	if n == 0 {
		err = status.ErrAborted
		giveUp()
	}
	if n == 1 {
		err = status.ErrOutOfRange
		fatalistic()
	}
	if errors.Is(err, status.ErrAborted) {
		return fmt.Errorf("%v", err)
	}
	if errors.Is(err, status.ErrOutOfRange) {
		return fmt.Errorf("%v", err) // want `drops OUT_OF_RANGE`
	}
	return err
}
