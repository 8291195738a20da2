package flows

import (
	"context"
	"errors"

	"example.com/current/support/store"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func define[In, Out any](g *genkit.Genkit, name string, fn func(context.Context, In) (Out, error)) {
	genkit.DefineFlow(g, name, func(ctx context.Context, in In) (out Out, err error) {
		if ctx.Value("user") == nil {
			return out, status.ErrUnauthenticated
		}
		return fn(ctx, in)
	})
}

func Define(g *genkit.Genkit, notify func() error, suffix string) {
	define(g, "through a helper", func(ctx context.Context, table int) (string, error) {
		return "", store.Reserve(table)
	})
	genkit.DefineFlow(g, "handles", func(ctx context.Context, table int) (string, error) {
		if err := store.Reserve(table); !errors.Is(err, status.ErrUnavailable) {
			return "", err
		}
		if _, err := store.Find("soup"); err != nil {
			return "something else", nil
		}
		text, err := genkit.GenerateText(ctx, g)
		if errors.Is(err, status.ErrResourceExhausted) {
			return "busy", nil
		}
		return text, err
	})
	genkit.DefineStreamingFlow(g, "steps\t<b>", func(ctx context.Context, path string, _ core.StreamCallback[string]) (string, error) {
		if _, err := genkit.Run(ctx, "open", func() (bool, error) { return true, store.Open(path) }); err != nil {
			return "", err
		}
		return "", errors.Join(ctx.Err(), notify())
	})
	genkit.DefineFlow(g, "echo"+suffix, func(ctx context.Context, text string) (string, error) { return text, nil })
}
