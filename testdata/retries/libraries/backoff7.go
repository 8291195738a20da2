package libraries

import (
	"context"
	"time"

	"github.com/cenkalti/backoff/v7"
	"github.com/firebase/genkit/go/genkit"
)

func Backoff7All(ctx context.Context, g *genkit.Genkit) error {
	_, err := backoff.Retry(ctx, func() (int, error) { return 0, ask(ctx, g) }, backoff.WithMaxTries(5)) // want `again after INVALID_ARGUMENT`
	return err
}

func Backoff7Once(ctx context.Context, g *genkit.Genkit) error {
	_, err := backoff.Retry(ctx, func() (int, error) { return 0, ask(ctx, g) }, backoff.WithMaxTries(1))
	return err
}

func sorted7(err error) error {
	if !isTransient(err) {
		return backoff.Permanent(err)
	}
	return err
}

func Backoff7Permanent(ctx context.Context, g *genkit.Genkit) error {
	_, err := backoff.Retry(ctx, func() (int, error) { return 0, sorted7(ask(ctx, g)) }, backoff.WithMaxElapsedTime(time.Minute))
	return err
}

func Backoff7Zero(ctx context.Context, g *genkit.Genkit) error {
	_, err := backoff.Retry(ctx, func() (int, error) { return 0, sorted7(ask(ctx, g)) }, backoff.WithBackOff(&backoff.ZeroBackOff{}), backoff.WithMaxTries(5)) // want `again at once`
	return err
}

func Backoff7ZeroButAfter(ctx context.Context, g *genkit.Genkit) error {
	_, err := backoff.Retry(ctx, func() (int, error) {
		err := ask(ctx, g)
		if !isTransient(err) {
			return 0, backoff.Permanent(err)
		}
		return 0, backoff.RetryAfter(time.Second, err)
	}, backoff.WithBackOff(&backoff.ZeroBackOff{}), backoff.WithMaxTries(5))
	return backoff.LastError(err)
}

func Backoff7AllAfter(ctx context.Context, g *genkit.Genkit) error {
	_, err := backoff.Retry(ctx, func() (int, error) { // want `again after INVALID_ARGUMENT`
		if err := ask(ctx, g); err != nil {
			return 0, backoff.RetryAfter(time.Second, err)
		}
		return 0, nil
	}, backoff.WithMaxTries(5))
	return err
}
