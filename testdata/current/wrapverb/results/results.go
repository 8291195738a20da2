// Package results keeps one of several results, a pointer that may be nil, as an error.
package results

import (
	"fmt"

	"example.com/current/support/store"
	"github.com/firebase/genkit/go/core/status"
)

type job struct{ err error }

func find() (int, *status.Error) { return 0, nil }

func (j *job) run() { _, j.err = find() }

func field(j *job, n int) error {
	if j.err = store.Reserve(n); j.err != nil {
		return fmt.Errorf("unsafe: %v", j.err) // want `drops`
	}
	if err := store.Reserve(n); err != nil {
		return fmt.Errorf("safe: %v", err) // want `drops`
	}
	return nil
}
