// Package helpers drops failures by way of other functions. Each quiet one stands beside a reported twin.
package helpers

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"time"

	"example.com/current/support/store"
	"github.com/firebase/genkit/go/core/api"
	"github.com/firebase/genkit/go/genkit"
)

func closeInto(err *error, c io.Closer) { *err = c.Close() }
func closeAlso(err *error, c io.Closer) { *err = errors.Join(*err, c.Close()) }

func overwritten(c io.Closer) (err error) {
	defer closeInto(&err, c) // want `^this deferred assignment overwrites`
	return store.Reserve(0)
}

func joined(c io.Closer) (err error) {
	defer closeAlso(&err, c)
	return store.Reserve(0)
}

func isFailure(err error) bool { return err != nil }
func isEnd(err error) bool     { return errors.Is(err, io.EOF) }

func byPredicate() error {
	if isFailure(store.Reserve(0)) {
		return nil // want `^nil is returned in place of`
	}
	if isEnd(store.Reserve(0)) {
		return nil
	}
	return store.Reserve(1)
}

type menu struct{ dishes []string }

func (m *menu) useDefaults() { m.dishes = []string{"soup"} }

func empty() (menu, error) {
	var m menu
	if err := store.Reserve(0); err != nil {
		return m, nil // want `^nil is returned in place of`
	}
	return menu{[]string{"stew"}}, nil
}

func defaults() (menu, error) {
	var m menu
	m.useDefaults()
	if err := store.Reserve(0); err != nil {
		return m, nil
	}
	return menu{[]string{"stew"}}, nil
}

func gather(ctx context.Context, parts chan string) (string, error) {
	select {
	case <-ctx.Done():
		return "", nil // want `^the flow succeeds although ctx has ended`
	case part := <-parts:
		return part, nil
	}
}

func gatherInTheBackground(ctx context.Context, parts chan string) (string, error) {
	select {
	case <-ctx.Done():
		return "", nil
	case part := <-parts:
		return part, nil
	}
}

func define(g *genkit.Genkit, parts chan string) {
	genkit.DefineFlow(g, "gather", func(ctx context.Context, _ string) (string, error) { return gather(ctx, parts) })
	genkit.DefineFlow(g, "apart", func(ctx context.Context, _ string) (string, error) {
		return gatherInTheBackground(context.WithoutCancel(ctx), parts)
	})
}

type failing = func(http.ResponseWriter, *http.Request) error

func adapt(serve failing) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		_ = serve(w, r) // want `^the error of genkit.HandlerFunc is not sent`
	}
}

func adaptRecorded(serve failing) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		recorder := httptest.NewRecorder()
		_ = serve(recorder, r)
		w.WriteHeader(max(recorder.Code, http.StatusAccepted))
	}
}

func routes(flow api.Action) []http.Handler {
	return []http.Handler{adapt(genkit.HandlerFunc(flow)), adaptRecorded(genkit.HandlerFunc(flow))}
}

func assignedAndReturned() error {
	err := store.Reserve(0)
	if err != nil {
		err = errors.New("failed") // want `^an unrelated error takes the place of`
		return err
	}
	return nil
}

func byDelay() error {
	for delay := time.Second; delay < time.Minute; delay *= 2 {
		if store.Reserve(0) == nil {
			return nil
		}
		time.Sleep(delay)
	}
	return errors.New("no table") // want `^the loop gives up`
}

func checks(yield func(error) bool) { yield(store.Reserve(0)) }

func counted() (failures int, _ error) {
	for err := range checks {
		if err != nil {
			failures++
		}
	}
	return failures, nil
}

func uncounted() (failures int, _ error) {
	for err := range checks { // want `has ended the stream`
		if err != nil {
			continue
		}
	}
	return failures, nil
}
