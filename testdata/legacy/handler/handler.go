// Package handler has the two faults of genkit.Handler before v1.12.0. Its test shows the harm of each.
package handler

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/http"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/genkit"
)

func describe(g *genkit.Genkit) *core.Flow[string, string, struct{}] {
	return genkit.DefineFlow(g, "describe", func(ctx context.Context, dish string) (string, error) {
		return genkit.GenerateText(ctx, g, ai.WithPrompt("%s", dish))
	})
}

func provider(g *genkit.Genkit) http.Handler {
	return genkit.Handler(describe(g)) // want `before Genkit v1.12.0 this handler sends the text of every error, such as that from genkit.GenerateText: clients read internal details; upgrade`
}

func providerWithOwnAnswer(g *genkit.Genkit) func(http.ResponseWriter, *http.Request) error {
	return genkit.HandlerFunc(describe(g))
}

func providerInOwnWords(g *genkit.Genkit) http.Handler {
	return genkit.Handler(genkit.DefineFlow(g, "own words", func(ctx context.Context, dish string) (string, error) {
		text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s", dish))
		if err != nil {
			return "", core.NewError(core.UNAVAILABLE, "no words for %s", dish)
		}
		return text, nil
	}))
}

func fetch(url string) error {
	response, err := http.Get(url)
	if err != nil {
		return err
	}
	return response.Body.Close()
}

func quoted(g *genkit.Genkit, url string) http.Handler {
	return genkit.Handler(genkit.DefineFlow(g, "quoted", func(context.Context, string) (string, error) { // want `sends the text of every error`
		if err := fetch(url); err != nil {
			return "", core.NewError(core.UNAVAILABLE, "no stock: %v", err)
		}
		return "done", nil
	}))
}

func flattened(g *genkit.Genkit, url string) http.Handler {
	return genkit.Handler(genkit.DefineFlow(g, "flattened", func(context.Context, string) (string, error) { // want `sends the text of every error`
		if err := fetch(url); err != nil {
			return "", fmt.Errorf("no stock: %v", err)
		}
		return "done", nil
	}))
}

func notQuoted(g *genkit.Genkit, url string) http.Handler {
	return genkit.Handler(genkit.DefineFlow(g, "not quoted", func(context.Context, string) (string, error) {
		if err := fetch(url); err != nil {
			return "", errors.New("no stock")
		}
		return "done", nil
	}))
}

func noStock(reason error) error { return fmt.Errorf("no stock: %v", reason) }

func quotedByHelper(g *genkit.Genkit, url string) http.Handler {
	return genkit.Handler(genkit.DefineFlow(g, "quoted by a helper", func(context.Context, string) (string, error) { // want `sends the text of every error`
		if err := fetch(url); err != nil {
			return "", noStock(err)
		}
		return "done", nil
	}))
}

func notQuotedByHelper(g *genkit.Genkit, url string) http.Handler {
	return genkit.Handler(genkit.DefineFlow(g, "not quoted by a helper", func(context.Context, string) (string, error) {
		if err := fetch(url); err != nil {
			return "", noStock(errors.New("sold out"))
		}
		return "done", nil
	}))
}

func scanned(g *genkit.Genkit, row *sql.Row) http.Handler {
	return genkit.Handler(genkit.DefineFlow(g, "scanned", func(context.Context, string) (count int, err error) { // want `sends the text of every error`
		if err := row.Scan(&count); err != nil {
			return 0, err
		}
		return count, nil
	}))
}

func scannedInOwnWords(g *genkit.Genkit, row *sql.Row) http.Handler {
	return genkit.Handler(genkit.DefineFlow(g, "scanned in own words", func(context.Context, string) (count int, err error) {
		if err := row.Scan(&count); err != nil {
			return 0, errors.New("no stock")
		}
		return count, nil
	}))
}

func echo(g *genkit.Genkit) *core.Flow[string, string, struct{}] {
	return genkit.DefineFlow(g, "echo", func(_ context.Context, text string) (string, error) { return text, nil })
}

func outer(g *genkit.Genkit) http.Handler {
	inner := describe(g)
	return genkit.Handler(genkit.DefineFlow(g, "outer", func(ctx context.Context, dish string) (string, error) { // want `such as that from genkit.GenerateText`
		return inner.Run(ctx, dish)
	}))
}

func outerOfEcho(g *genkit.Genkit) http.Handler {
	inner := echo(g)
	return genkit.Handler(genkit.DefineFlow(g, "outer of echo", func(ctx context.Context, dish string) (string, error) {
		return inner.Run(ctx, dish)
	}))
}

func askingProvider(g *genkit.Genkit, url string) http.Handler {
	return genkit.Handler(echo(g), genkit.WithContextProviders(func(context.Context, core.RequestData) (core.ActionContext, error) { // want `sends the text of every error`
		return nil, fetch(url)
	}))
}

func publicProvider(g *genkit.Genkit) http.Handler {
	return genkit.Handler(echo(g), genkit.WithContextProviders(func(context.Context, core.RequestData) (core.ActionContext, error) {
		return nil, core.NewPublicError(core.UNAUTHENTICATED, "sign in", nil) // want `clients get 500 instead of 401`
	}))
}

func public(g *genkit.Genkit) http.Handler {
	return genkit.Handler(genkit.DefineFlow(g, "public", func(_ context.Context, dish string) (string, error) {
		return "", core.NewPublicError(core.NOT_FOUND, "no "+dish, nil) // want `before Genkit v1.12.0 genkit.Handler does not read the status of a public error: clients get 500 instead of 404; use core.NewError`
	}))
}

func ordinary(g *genkit.Genkit) http.Handler {
	return genkit.Handler(genkit.DefineFlow(g, "ordinary", func(_ context.Context, dish string) (string, error) {
		return "", core.NewError(core.NOT_FOUND, "no %s", dish)
	}))
}

func publicInternal(g *genkit.Genkit) http.Handler {
	return genkit.Handler(genkit.DefineFlow(g, "public internal", func(_ context.Context, dish string) (string, error) {
		return "", core.NewPublicError(core.INTERNAL, "no "+dish, nil)
	}))
}

func publicWithOwnAnswer(g *genkit.Genkit) func(http.ResponseWriter, *http.Request) error {
	return genkit.HandlerFunc(genkit.DefineFlow(g, "public with own answer", func(_ context.Context, dish string) (string, error) {
		return "", core.NewPublicError(core.NOT_FOUND, "no "+dish, nil)
	}))
}
