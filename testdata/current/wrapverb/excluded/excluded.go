// Package excluded has the errors that are not there to be wrapped.
package excluded

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/http"
	"net/http/httputil"

	"example.com/current/support/store"
	"github.com/firebase/genkit/go/core/status"
)

type outcome struct {
	Failure string
	Err     error
}

func reserve() outcome {
	err := store.Reserve(0)
	return outcome{err.Error(), err}
}

func describe(err error) string { return err.Error() }

func onlyText() []error {
	o := reserve()
	return []error{
		errors.New(o.Failure),
		status.Errorf(status.ErrInvalidArgument, "reserve: %s", o.Failure),
		errors.New(describe(o.Err)), // want `drops INVALID_ARGUMENT`
	}
}

func guarded(ctx context.Context, db *sql.DB) error {
	err := db.PingContext(ctx)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return errors.New(describe(err))
}

func guardedTooEarly(ctx context.Context, db *sql.DB) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	err := db.PingContext(ctx)
	return errors.New(describe(err)) // want `a cancellation or deadline`
}

func guardedInPart(ctx context.Context, db *sql.DB, strict bool) error {
	err := db.PingContext(ctx)
	if strict && ctx.Err() != nil {
		return ctx.Err()
	}
	return errors.New(describe(err)) // want `a cancellation or deadline`
}

func tested(ctx context.Context, db *sql.DB) error {
	err := db.PingContext(ctx)
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return errors.New(describe(err))
}

func neverCancelled(req *http.Request) error {
	if _, err := httputil.DumpRequest(req, false); err != nil {
		return fmt.Errorf("dump: %v", err)
	}
	_, err := http.DefaultClient.Do(req)
	return errors.New(describe(err)) // want `a cancellation or deadline`
}
