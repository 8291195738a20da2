// Each format in this package says whether its fix is safe.
package safety

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"

	"example.com/current/support/store"
	"github.com/firebase/genkit/go/core/status"
)

type job struct{ err error }

func (j *job) retry() { j.err = store.Reserve(1) }

func tested(n int, ok bool) error {
	err := store.Reserve(n)
	if ok && err != nil {
		return fmt.Errorf("safe: %v", err) // want `drops`
	}
	if ok || err != nil {
		return fmt.Errorf("unsafe: %v", err) // want `drops`
	}
	return nil
}

func matched(err, target error) error {
	if errors.Is(err, io.EOF) || err == nil {
		return nil
	}
	return fmt.Errorf("unsafe: %v", err) // want `drops`
}

func matchedWithAnything(err, target error) error {
	if errors.Is(err, target) {
		return fmt.Errorf("unsafe: %v", err) // want `drops`
	}
	return nil
}

func assignedAgain(n int) error {
	err := store.Reserve(n)
	if err != nil {
		err = store.Reserve(n + 1)
		return fmt.Errorf("unsafe: %v", err) // want `drops`
	}
	return nil
}

func assignedInALoop(n int) error {
	err := store.Reserve(n)
	if err == nil {
		return nil
	}
	for i := range n {
		if i == 3 {
			return fmt.Errorf("unsafe: %v", err) // want `drops`
		}
		err = store.Reserve(i)
	}
	return nil
}

func assignedByAClosure(n int) error {
	err := store.Reserve(n)
	again := func() { err = store.Reserve(n) }
	if err != nil && n > 1 {
		return fmt.Errorf("safe: %v", err) // want `drops`
	}
	if err != nil {
		again()
		return fmt.Errorf("unsafe: %v", err) // want `drops`
	}
	return nil
}

func deferred(n int) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("safe: %v", err) // want `drops`
		}
	}()
	return store.Reserve(n)
}

func readLater(n int) (later func() error) {
	err := store.Reserve(n)
	if err != nil {
		later = func() error { return fmt.Errorf("unsafe: %v", err) } // want `drops`
	}
	err = nil
	return later
}

func fields(j, other *job, n int) error {
	if j.err != nil && n == 0 {
		log.Print("failed")
		return fmt.Errorf("safe: %v", j.err) // want `drops`
	}
	if j.err != nil && n == 1 {
		j.retry()
		return fmt.Errorf("unsafe: %v", j.err) // want `drops`
	}
	if j.err != nil {
		return fmt.Errorf("unsafe: %v", other.err) // want `drops`
	}
	return nil
}

func fallsThrough(n int) error {
	switch err := store.Reserve(n); {
	case n == 0:
		fallthrough
	case err != nil:
		return fmt.Errorf("unsafe: %v", err) // want `drops`
	}
	return nil
}

func jumps(n int) error {
	err := store.Reserve(n)
	if n == 0 {
		goto failed
	}
	if err == nil {
		return nil
	}
failed:
	return fmt.Errorf("unsafe: %v", err) // want `drops`
}

func contexts(ctx context.Context, done chan int) error {
	select {
	case <-ctx.Done():
		return fmt.Errorf("safe: %v", ctx.Err()) // want `drops`
	case <-done:
	}
	if ctx != nil {
		return fmt.Errorf("unsafe: %v", ctx.Err()) // want `drops`
	}
	return nil
}

// An importer could pass an error with a Format method.
func HandedIn(err error) error {
	if err != nil {
		return fmt.Errorf("unsafe: %s", err) // want `drops`
	}
	return nil
}

func byFlag(n int) error {
	err := store.Reserve(n)
	if failed := err != nil; failed {
		return fmt.Errorf("safe: %v", err) // want `drops`
	}
	return nil
}

func byFlagOfTheLastPass(n int) error {
	failed := false
	for i := range n {
		err := store.Reserve(i)
		if failed {
			return fmt.Errorf("unsafe: %v", err) // want `drops`
		}
		failed = err != nil
	}
	return nil
}

func fieldInALoop(j *job, n int) error {
	if j.err == nil {
		return nil
	}
	for i := range n {
		if i == 3 {
			return fmt.Errorf("unsafe: %v", j.err) // want `drops`
		}
		j.retry()
	}
	return nil
}

func readLaterUnchanged(n int) func() error {
	if err := store.Reserve(n); err != nil {
		return func() error { return fmt.Errorf("safe: %v", err) } // want `drops`
	}
	return nil
}

func likeTheContexts(ctx context.Context, err error) error {
	if errors.Is(err, ctx.Err()) {
		return fmt.Errorf("unsafe: %v", ctx.Err()) // want `drops`
	}
	return nil
}

func (j *job) clear() { j.err = nil }

func storedFirst(n int) error {
	var j job
	j.err = store.Reserve(n)
	if j.err != nil && n == 0 {
		return fmt.Errorf("safe: %v", j.err) // want `drops`
	}
	if j.err != nil {
		j.clear()
		return fmt.Errorf("unsafe: %v", j.err) // want `drops`
	}
	return nil
}

func copiesOfAField(j *job, n int) error {
	j.err = store.Reserve(n)
	before := j.err
	j.clear()
	after := j.err
	if before != nil && n == 0 {
		return fmt.Errorf("safe: %v", before) // want `drops`
	}
	if before != nil {
		return fmt.Errorf("unsafe: %v", after) // want `drops`
	}
	return nil
}

func testedTooEarly(j *job, n int) error {
	j.err = store.Reserve(n)
	failed := j.err != nil
	j.clear()
	if failed {
		return fmt.Errorf("unsafe: %v", j.err) // want `drops`
	}
	return nil
}

func lent(n int, keep func(*error), reset func()) error {
	var err error
	keep(&err)
	if err = store.Reserve(n); err != nil {
		reset()
		return fmt.Errorf("unsafe: %v", err) // want `drops`
	}
	return nil
}

func comparedWithAPointer(n int) error {
	var none *status.Error
	if err := store.Reserve(n); err != none {
		return fmt.Errorf("unsafe: %v", err) // want `drops`
	}
	return nil
}

func byClosure(n int) error {
	err := store.Reserve(n)
	failed := func() bool { return err != nil }
	if failed() {
		return fmt.Errorf("safe: %v", err) // want `drops`
	}
	return nil
}

func byClosureOfAnother(n int) error {
	err := store.Reserve(n)
	first := err
	failed := func() bool { return first != nil }
	err = store.Reserve(n + 1)
	if failed() {
		return fmt.Errorf("unsafe: %v", err) // want `drops`
	}
	return nil
}

func (j *job) fail() {
	missing := status.Errorf(status.ErrNotFound, "no dish")
	j.err = missing
}
