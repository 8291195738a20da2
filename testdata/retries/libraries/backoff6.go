package libraries

import (
	"context"
	"time"

	"github.com/cenkalti/backoff/v6"
	"github.com/firebase/genkit/go/genkit"
)

func Backoff6All(ctx context.Context, g *genkit.Genkit) error {
	_, err := backoff.Retry(ctx, func() (int, error) { return 0, ask(ctx, g) }, backoff.WithMaxTries(5)) // want `again after INVALID_ARGUMENT`
	return err
}

func Backoff6Once(ctx context.Context, g *genkit.Genkit) error {
	_, err := backoff.Retry(ctx, func() (int, error) { return 0, ask(ctx, g) }, backoff.WithMaxTries(1))
	return err
}

func sorted6(err error) error {
	if !isTransient(err) {
		return backoff.Permanent(err)
	}
	return err
}

func Backoff6Permanent(ctx context.Context, g *genkit.Genkit) error {
	_, err := backoff.Retry(ctx, func() (int, error) { return 0, sorted6(ask(ctx, g)) }, backoff.WithMaxElapsedTime(time.Minute))
	return err
}

func Backoff6Zero(ctx context.Context, g *genkit.Genkit) error {
	_, err := backoff.Retry(ctx, func() (int, error) { return 0, sorted6(ask(ctx, g)) }, backoff.WithBackOff(&backoff.ZeroBackOff{}), backoff.WithMaxTries(5)) // want `again at once`
	return err
}
