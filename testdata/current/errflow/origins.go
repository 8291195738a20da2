package errflow

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"os"
	"path/filepath"

	"example.com/current/support/helper"
	"example.com/current/support/store"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
	"golang.org/x/sync/errgroup"
)

// show marks an expression whose origins the test prints.
func show(error) {}

func kinds(ctx context.Context, g *genkit.Genkit, param error, req *http.Request) {
	show(status.Errorf(status.ErrNotFound, "x"))      // want `^NOT_FOUND; not nil$`
	show(status.PublicErrorf(store.ErrNoDish, "x"))   // want `^NOT_FOUND store.ErrNoDish public; not nil$`
	show(core.NewError(core.ABORTED, "x"))            // want `^ABORTED; not nil$`
	show(core.NewError("MADE_UP", "x"))               // want `^UNKNOWN;`
	show(core.NewPublicError(core.ABORTED, "x", nil)) // want `^ABORTED public;`
	show(status.Errorf(nil, "x"))                     // want `^INTERNAL;`
	show(status.Base(status.FromHTTPCode(429)))       // want `^RESOURCE_EXHAUSTED;`
	show(ai.ErrMaxTurnsExceeded)                      // want `^ABORTED ai.ErrMaxTurnsExceeded;`
	show(&status.Error{Status: status.DataLoss})      // want `^DATA_LOSS;`
	show(store.Reserve(0))                            // want `^INVALID_ARGUMENT, UNAVAILABLE; maybe nil$`
	show(store.Open(""))                              // want `^plain; maybe nil$`
	show(context.Canceled)                            // want `^context; not nil$`
	show(param)                                       // want `^unknown; unseen$`
	_, err := genkit.Generate(ctx, g)
	show(err) // want `^classified; maybe nil$`
	_, err = http.DefaultClient.Do(req)
	show(err) // want `^context, plain;`
}

// These rows are what status.Of answers on real Genkit.
func chains(found *status.Error) {
	public := status.PublicErrorf(status.ErrNotFound, "no dish")
	show(fmt.Errorf("a: %w", public))                               // want `^NOT_FOUND public;`
	show(errors.Join(io.EOF, public))                               // want `^NOT_FOUND public; not nil$`
	show(fmt.Errorf("a: %v", public))                               // want `^plain;`
	show(status.Errorf(status.ErrNotFound, "a: %w", public))        // want `^NOT_FOUND;`
	show(fmt.Errorf("%w: %v", status.ErrUnavailable, public))       // want `^UNAVAILABLE;`
	show(fmt.Errorf("%w: %w", status.ErrUnavailable, public))       // want `^NOT_FOUND public;`
	show(fmt.Errorf("%w: %w", context.Canceled, status.ErrAborted)) // want `^ABORTED;`
	show(status.Errorf(status.Base(status.Of(public)), "a"))        // want `^NOT_FOUND;`
	show(found)                                                     // want `^classified;`

	// errors.Is sees what status.Of does not.
	if err := status.Errorf(status.ErrInternal, "a").WithCause(public); errors.Is(err, status.ErrNotFound) {
		show(err) // want `^INTERNAL;`
	} else if errors.Is(err, status.ErrAborted) {
		show(err) // want `^nothing;`
	}
}

func narrowing(table int, param error) {
	err := store.Reserve(table)
	if err == nil {
		show(err) // want `^nothing; maybe nil$`
	} else if errors.Is(err, status.ErrUnavailable) {
		show(err) // want `^UNAVAILABLE; not nil$`
	} else {
		show(err) // want `^INVALID_ARGUMENT; not nil$`
	}
	show(err) // want `^INVALID_ARGUMENT, UNAVAILABLE; maybe nil$`

	if s := status.Of(param); s == status.NotFound {
		show(param) // want `^NOT_FOUND; not nil$`
	}
	if e, ok := errors.AsType[*status.Error](param); ok && e.Status == status.Aborted {
		show(param) // want `^ABORTED;`
		show(e)     // want `^ABORTED; not nil$`
	}
	var path *os.PathError
	if errors.As(param, &path) {
		show(param) // want `^plain;`
	}
	if isMissing(param) {
		show(param) // want `^NOT_FOUND;`
	}
	show(ignoreUnavailable(err)) // want `^INVALID_ARGUMENT; maybe nil$`
}

func isMissing(err error) bool { return err != nil && errors.Is(err, store.ErrNoDish) }

func ignoreUnavailable(err error) error {
	if status.Of(err).HTTPCode() == http.StatusServiceUnavailable {
		return nil
	}
	return err
}

func loops(n int) {
	var a, b error = status.ErrAborted, io.EOF
	for range n {
		a, b = b, a
	}
	show(a) // want `^ABORTED, plain; not nil$`

	err := error(io.EOF)
again:
	show(err) // want `^NOT_FOUND, plain;`
	if n--; n > 0 {
		err = status.ErrNotFound
		goto again
	}

	var last error
outer:
	for range n {
		for range n {
			switch n {
			case 1:
				last = status.ErrAborted
				continue outer
			case 2:
				last = status.ErrDataLoss
				fallthrough
			default:
				break outer
			}
		}
		last = io.EOF
	}
	show(last) // want `^ABORTED, DATA_LOSS, plain; maybe nil$`
}

func even(n int) error {
	if n == 0 {
		return status.ErrNotFound
	}
	return odd(n - 1)
}

func odd(n int) error {
	if n == 0 {
		return status.ErrAborted
	}
	return even(n - 1)
}

func relabelledOnTheWayOut(early bool) (err error) {
	if early {
		return status.ErrAborted
	}
	defer func() { err = status.Errorf(status.ErrInternal, "%w", err) }()
	return status.ErrNotFound
}

func apply[T any](fn func() (T, error)) (T, error) { return fn() }

func fail(s status.Name) error { return status.Errorf(status.Base(s), "x") }

func failures() iter.Seq2[int, error] {
	return func(yield func(int, error) bool) { yield(0, status.ErrOutOfRange) }
}

type finder interface{ find() error }

type table struct{ lookUp func() error }

func (table) find() error { return status.ErrNotFound }

func newTable() table { return table{lookUp: func() error { return status.ErrAborted }} }

func calls(f finder, t table) {
	show(even(3))                        // want `^ABORTED, NOT_FOUND; not nil$`
	show(relabelledOnTheWayOut(true))    // want `^ABORTED, INTERNAL;`
	show(fail(status.Unimplemented))     // want `^UNIMPLEMENTED;`
	show(helper.Wrap(status.ErrAborted)) // want `^ABORTED; not nil$`
	show(f.find())                       // want `^NOT_FOUND;`
	show(finder(t).find())               // want `^NOT_FOUND;`
	show(t.lookUp())                     // want `^ABORTED;`
	_, err := apply(func() (int, error) { return 0, status.ErrDataLoss })
	show(err) // want `^DATA_LOSS;`
	for _, err := range failures() {
		show(err) // want `^OUT_OF_RANGE; maybe nil$`
	}
	show(filepath.WalkDir(".", func(string, os.DirEntry, error) error { return status.ErrAborted })) // want `^ABORTED, plain;`
}

type wrapper struct{ cause error }

func (w wrapper) Error() string { return "wrapper" }
func (w wrapper) Unwrap() error { return w.cause }

func holders(ctx context.Context) {
	group, _ := errgroup.WithContext(ctx)
	group.Go(func() error { return status.ErrAborted })
	show(group.Wait()) // want `^ABORTED; maybe nil$`

	type result struct{ err error }
	results := make(chan result)
	go func() { results <- result{status.ErrNotFound} }()
	show((<-results).err) // want `^NOT_FOUND;`

	var r result
	r.err = status.ErrDataLoss
	show(r.err) // want `^DATA_LOSS; not nil$`

	all := []error{io.EOF}
	all = append(all, status.ErrOutOfRange)
	show(errors.Join(all...)) // want `^OUT_OF_RANGE, plain;`

	var captured error
	set := func(err error) { captured = err }
	captured = nil
	set(status.ErrUnavailable)
	show(captured) // want `^UNAVAILABLE; maybe nil$`

	show(wrapper{status.ErrAborted}) // want `^ABORTED;`
}

type box struct{ err error }

func (b *box) reset() { b.err = nil }

func recovered() error {
	defer func() { recover() }()
	return io.EOF
}

// A safe fix rests on "not nil", so none of these may claim it.
func unproven(b *box, value any, err error) {
	asserted, _ := value.(error)
	show(asserted)                            // want `maybe nil$`
	show(map[bool]error{true: io.EOF}[false]) // want `maybe nil$`
	show(recovered())                         // want `unseen$`
	if b.err != nil {
		b.reset()
		show(b.err) // want `maybe nil$`
	}
	if err != nil {
		p := &err
		*p = nil
		show(err) // want `(unseen|maybe nil)$`
	}
}

func bareSentinels(n int) {
	err := error(status.ErrAborted)
	if n == 0 {
		err = status.Errorf(status.ErrNotFound, "x")
	}
	if errors.As(err, new(*status.Error)) {
		show(err) // want `^NOT_FOUND;`
	} else {
		show(err) // want `^ABORTED;`
	}
	show(errors.Join(status.ErrUnavailable, status.ErrAborted))                 // want `^UNAVAILABLE;`
	show(errors.Join(status.ErrUnavailable, status.Convert(status.ErrAborted))) // want `^ABORTED, UNAVAILABLE;`
}
