package libraries

import (
	"context"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

func Backoff5All(ctx context.Context, g *genkit.Genkit) error {
	_, err := backoff.Retry(ctx, func() (string, error) { return genkit.GenerateText(ctx, g, ai.WithPrompt("soup")) }, backoff.WithMaxTries(5)) // want `again after INVALID_ARGUMENT`
	return err
}

func Backoff5Once(ctx context.Context, g *genkit.Genkit) error {
	_, err := backoff.Retry(ctx, func() (string, error) { return genkit.GenerateText(ctx, g, ai.WithPrompt("soup")) }, backoff.WithMaxTries(1))
	return err
}

func sorted5(ctx context.Context, g *genkit.Genkit) func() (int, error) {
	return func() (int, error) {
		err := ask(ctx, g)
		if !isTransient(err) {
			return 0, backoff.Permanent(err)
		}
		return 0, err
	}
}

func Backoff5Permanent(ctx context.Context, g *genkit.Genkit) error {
	_, err := backoff.Retry(ctx, sorted5(ctx, g), backoff.WithMaxElapsedTime(time.Minute))
	return err
}

func Backoff5Zero(ctx context.Context, g *genkit.Genkit) error {
	options := []backoff.RetryOption{backoff.WithBackOff(&backoff.ZeroBackOff{}), backoff.WithMaxTries(5)}
	_, err := backoff.Retry(ctx, sorted5(ctx, g), options...) // want `again at once`
	return err
}

// v5 does not know the wrapper of v4.
func Backoff5WithPermanentOf4(ctx context.Context, g *genkit.Genkit) error {
	_, err := backoff.Retry(ctx, func() (int, error) { return 0, sorted(ask(ctx, g)) }) // want `again after INVALID_ARGUMENT`
	return err
}
