// Package hidden keeps a pointer that may be nil as an error. Each format says whether its fix is safe.
package hidden

import (
	"fmt"

	"example.com/current/support/store"
	"github.com/firebase/genkit/go/core/status"
)

type job struct{ err error }

var _ = pointers(status.Errorf(status.ErrNotFound, "no dish"), 0)

func pointers(e *status.Error, n int) error {
	var boxed error = e
	if n == 0 && e != nil {
		return fmt.Errorf("unsafe: %v", e) // want `drops`
	}
	if n == 1 && boxed != nil {
		return fmt.Errorf("unsafe: %v", boxed) // want `drops`
	}
	return fmt.Errorf("unsafe: %v", e) // want `drops`
}

func hiddenByALiteral(e *status.Error) error {
	var err error
	func() { err = e }()
	if err != nil {
		return fmt.Errorf("unsafe: %v", err) // want `drops`
	}
	return nil
}

var _ = hiddenByALiteral(status.Errorf(status.ErrNotFound, "no dish"))

func field(n int) error {
	var j job
	if j.err = store.Reserve(n); n == 0 {
		var missing *status.Error
		j.err = missing
	}
	if j.err != nil {
		return fmt.Errorf("unsafe: %v", j.err) // want `drops`
	}
	if err := store.Reserve(n); err != nil {
		return fmt.Errorf("safe: %v", err) // want `drops`
	}
	return nil
}
