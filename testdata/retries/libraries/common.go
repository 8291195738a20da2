// Package libraries retries a model through real libraries. Each function that takes a context
// and a Genkit is also run, so that its findings can be compared with what the model sees.
package libraries

import (
	"context"
	"errors"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func ask(ctx context.Context, g *genkit.Genkit) error {
	_, err := genkit.Generate(ctx, g, ai.WithPrompt("soup"))
	return err
}

func isTransient(err error) bool {
	return errors.Is(err, status.ErrUnavailable) || errors.Is(err, status.ErrResourceExhausted)
}

func isNotCancelled(err error) bool { return !errors.Is(err, context.Canceled) }

type asker interface {
	Ask(context.Context) error
}
