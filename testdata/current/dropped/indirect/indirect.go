// Package indirect drops errors under conditions that test more than the error, and in roundabout ways.
package indirect

import (
	"context"
	"database/sql"
	"errors"
	"log"
	"net/http"
	"os"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

var g *genkit.Genkit

func failedOrEmpty(ctx context.Context, in string) (out string, fail error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
	if err != nil || text == "" {
		return "", nil // want `nil is returned in place of the error from genkit.GenerateText`
	}
	return text, nil
}

func failedOrEmptyAndLogged(ctx context.Context, in string) (out string, fail error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
	if err != nil || text == "" {
		log.Print(err)
		return "", nil
	}
	return text, nil
}

func emptyOrFailed(ctx context.Context, in string) (out string, fail error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
	if text == "" || err != nil {
		return "", errors.New("no answer") // want `an unrelated error takes the place of`
	}
	return text, nil
}

func emptyOrFailedAndToldApart(ctx context.Context, in string) (out string, fail error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
	if text == "" || err != nil {
		if err != nil {
			return "", err
		}
		return "", errors.New("no answer")
	}
	return text, nil
}

func zeroOfAType[T any](ctx context.Context, in string, parse func(string) T) (T, error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
	if !errors.Is(err, nil) {
		return *new(T), nil // want `nil is returned in place of`
	}
	return parse(text), nil
}

func closedAsAnArgument(ctx context.Context, in string, f *os.File) (out string, err error) {
	defer func(file *os.File) {
		err = file.Close() // want `this deferred assignment overwrites`
	}(f)
	return genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
}

func closedAsAnArgumentAndJoined(ctx context.Context, in string, f *os.File) (out string, err error) {
	defer func(file *os.File) {
		err = errors.Join(err, file.Close())
	}(f)
	return genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
}

func assignedAtTheEnd(ctx context.Context, in string) (out string, fail error) {
	ended := ctx.Err
	if ended() != nil {
		fail = errors.New("gone") // want `a plain error takes the place of a cancellation`
	}
	if fail != nil {
		return "", fail
	}
	return genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
}

func assignedAtTheEndAndJoined(ctx context.Context, in string) (out string, fail error) {
	ended := ctx.Err
	if ended() != nil {
		fail = errors.New("gone")
	}
	if fail != nil {
		return "", errors.Join(fail, ctx.Err())
	}
	return genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
}

func Serve(mux *http.ServeMux) {
	mux.Handle("/emptyOrFailed", genkit.Handler(genkit.DefineFlow(g, "emptyOrFailed", emptyOrFailed)))
	mux.Handle("/emptyOrFailedAndToldApart", genkit.Handler(genkit.DefineFlow(g, "emptyOrFailedAndToldApart", emptyOrFailedAndToldApart)))
	mux.Handle("/assignedAtTheEnd", genkit.Handler(genkit.DefineFlow(g, "assignedAtTheEnd", assignedAtTheEnd)))
	mux.Handle("/assignedAtTheEndAndJoined", genkit.Handler(genkit.DefineFlow(g, "assignedAtTheEndAndJoined", assignedAtTheEndAndJoined)))
}

func cached(key string) (string, error) {
	if key == "" {
		return "", status.Errorf(status.ErrNotFound, "not cached")
	}
	return key, nil
}

func insertedAfterAMiss(tx *sql.Tx, key string) error {
	if _, err := cached(key); err == nil {
		return nil
	}
	tx.Exec("insert into poems values (?)", key)
	return tx.Commit()
}

func committedAfterAMiss(tx *sql.Tx, key string) error {
	tx.Exec("insert into poems values (?)", key)
	if _, err := cached(key); err == nil {
		return nil
	}
	return tx.Commit() // want `the result of tx.Commit\(\) is returned in place of NOT_FOUND`
}

func removedIfPresent(key string) error {
	name, err := cached(key)
	if err != nil || name == "" {
		return nil
	}
	return os.Remove(name)
}

func joinedByAClosure(ctx context.Context, in string, f *os.File) (out string, err error) {
	with := func(other error) error { return errors.Join(err, other) }
	defer func() { err = with(f.Close()) }()
	return genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
}

func overwrittenByAClosure(ctx context.Context, in string, f *os.File) (out string, err error) {
	with := func(other error) error { return errors.Join(ctx.Err(), other) }
	defer func() { err = with(f.Close()) }() // want `this deferred assignment overwrites`
	return genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
}

type pool struct{}

func (pool) new() *int { return new(1) }

func methodNamedNew(p pool) bool {
	if *p.new() > 0 {
		return true
	}
	return false
}

func joinedAsAnArgument(ctx context.Context, in string, f *os.File) (out string, err error) {
	out, err = genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
	defer func(first error) { err = errors.Join(first, f.Close()) }(err)
	return out, err
}
