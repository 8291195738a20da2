package safety

import (
	"errors"
	"fmt"
	"log"

	"example.com/current/support/store"
	"github.com/firebase/genkit/go/core/status"
)

func logged(n int) error {
	if err := store.Reserve(n); err != nil {
		failure := fmt.Errorf("safe: %v", err) // want `drops`
		log.Print(failure)
		return fmt.Errorf("outer: %w", failure)
	}
	return nil
}

func collected(n int) error {
	var all []error
	if err := store.Reserve(n); err != nil {
		all = append(all, fmt.Errorf("unsafe: %v", err)) // want `drops`
	}
	return errors.Join(append(all, status.ErrAborted)...)
}

func joinedByACaller(n int) error {
	if err := store.Reserve(n); err != nil {
		return fmt.Errorf("unsafe: %v", err) // want `drops`
	}
	return nil
}

func relay(n int) error { return joinedByACaller(n) }

func caller() error {
	first := relay(1)
	return errors.Join(first, status.ErrAborted)
}

func joinedOnTheWayOut(n int) (result error) {
	defer func() { result = errors.Join(result, status.ErrAborted) }()
	if err := store.Reserve(n); err != nil {
		return fmt.Errorf("unsafe: %v", err) // want `drops`
	}
	return nil
}

func both(a, b error) error { return fmt.Errorf("%w, %w", a, b) }

func joinedByAHelper(n int) error {
	if err := store.Reserve(n); err != nil {
		return both(fmt.Errorf("unsafe: %v", err), status.ErrAborted) // want `drops`
	}
	return nil
}

func sent(n int, out chan error) {
	if err := store.Reserve(n); err != nil {
		out <- fmt.Errorf("unsafe: %v", err) // want `drops`
	}
}

func recursive(n int) error {
	if n > 0 {
		return recursive(n - 1)
	}
	if err := store.Reserve(n); err != nil {
		return fmt.Errorf("safe: %v", err) // want `drops`
	}
	return nil
}

func joinedAsACallback(n int) error {
	if err := store.Reserve(n); err != nil {
		return fmt.Errorf("unsafe: %v", err) // want `drops`
	}
	return nil
}

func withFallback(step func(int) error) error { return errors.Join(step(1), status.ErrAborted) }

var _ = withFallback(joinedAsACallback)

type table struct{}

func (table) release(n int) error {
	if err := store.Reserve(n); err != nil {
		return fmt.Errorf("unsafe: %v", err) // want `drops`
	}
	return nil
}

func releaseAny(r interface{ release(int) error }) error {
	return errors.Join(r.release(1), status.ErrAborted)
}

func returnedInAFunction(n int) func() error {
	return func() error {
		if err := store.Reserve(n); err != nil {
			return fmt.Errorf("safe: %v", err) // want `drops`
		}
		return nil
	}
}
