package retry

// Retry helpers of the program's own, which say in their own ways what is tried again.

import (
	"context"
	"errors"
	"iter"
	"time"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

type asker struct {
	g             *genkit.Genkit
	models        []string
	next, retries int
}

func (a *asker) ask() error {
	_, err := genkit.GenerateText(context.Background(), a.g, ai.WithModelName(a.models[a.next]))
	return err
}

func isOutage(err error) bool { return errors.Is(err, status.ErrUnavailable) }

type policy struct {
	retryable func(error) bool
	onFailure func(error)
}

func (p policy) filtered(f func() error) (err error) {
	for range 3 {
		if err = f(); err == nil || (p.retryable != nil && !p.retryable(err)) {
			break
		}
		time.Sleep(time.Second)
	}
	return err
}

func (p policy) observed(f func() error) (err error) {
	for range 3 {
		if err = f(); err == nil || p.onFailure != nil { // want `^this loop tries a\.ask again`
			break
		}
		time.Sleep(time.Second)
	}
	return err
}

func optionalFilter(a *asker) {
	p := policy{retryable: isOutage}
	p.filtered(a.ask)
	p.observed(a.ask) // want `call: again after INVALID_ARGUMENT`
}

func flagBesideTheError(a *asker) {
	once := func() (bool, error) {
		err := a.ask()
		return isOutage(err), err
	}
	for range 3 {
		if again, err := once(); err == nil || !again {
			break
		}
		time.Sleep(time.Second)
	}
	for range 3 {
		if _, err := once(); err == nil { // want `again after INVALID_ARGUMENT`
			break
		}
		time.Sleep(time.Second)
	}
}

type (
	final   struct{ error }
	opaquer struct{ error }
)

func (f final) Unwrap() error { return f.error }

func markedFinal(a *asker) {
	once := func() error {
		err := a.ask()
		if err != nil && !isOutage(err) {
			return final{err}
		}
		return err
	}
	for range 3 {
		if err := once(); err == nil || errors.As(err, new(final)) {
			break
		}
		time.Sleep(time.Second)
	}
	for range 3 {
		if err := once(); err == nil || errors.As(err, new(opaquer)) { // want `again after INVALID_ARGUMENT`
			break
		}
		time.Sleep(time.Second)
	}
}

func (a *asker) turn()  { a.next = (a.next + 1) % len(a.models) }
func (a *asker) count() { a.retries++ }

func (a *asker) rotation() {
	for i := 0; i < 3 && a.ask() != nil; i++ {
		a.turn()
		time.Sleep(time.Second)
	}
	for i := 0; i < 3 && a.ask() != nil; i++ { // want `again after INVALID_ARGUMENT`
		a.count()
		time.Sleep(time.Second)
	}
}

func paced() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < 3 && yield(i); i++ {
			time.Sleep(time.Second)
		}
	}
}

func unpaced() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < 3 && yield(i); i++ {
		}
	}
}

func waitInAnIterator(a *asker) {
	for range paced() {
		if !isOutage(a.ask()) {
			break
		}
	}
	for range unpaced() {
		if !isOutage(a.ask()) { // want `at once`
			break
		}
	}
}

func waitForAContext(ctx context.Context, a *asker) {
	for isOutage(a.ask()) {
		pause, cancel := context.WithTimeout(ctx, time.Second)
		<-pause.Done()
		cancel()
	}
	for isOutage(a.ask()) { // want `at once`
		pause, cancel := context.WithTimeout(ctx, time.Second)
		select {
		case <-pause.Done():
		default:
		}
		cancel()
	}
}
