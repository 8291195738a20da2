package libraries

import (
	"context"
	"time"

	"github.com/firebase/genkit/go/genkit"
	"github.com/sethvargo/go-retry"
)

func GoRetryAll(ctx context.Context, g *genkit.Genkit) error {
	policy := retry.WithMaxRetries(5, retry.NewFibonacci(time.Second))
	return retry.Do(ctx, policy, func(ctx context.Context) error { return retry.RetryableError(ask(ctx, g)) }) // want `again after INVALID_ARGUMENT, .*, and wrap only those in retry.RetryableError$`
}

func GoRetryNothing(ctx context.Context, g *genkit.Genkit) error {
	return retry.Do(ctx, retry.NewFibonacci(time.Second), func(ctx context.Context) error { return ask(ctx, g) })
}

func GoRetryTransient(ctx context.Context, g *genkit.Genkit) error {
	return retry.Exponential(ctx, time.Second, func(ctx context.Context) error {
		err := ask(ctx, g)
		if isTransient(err) {
			return retry.RetryableError(err)
		}
		return err
	})
}

func always(ctx context.Context, operation func() error) error {
	return retry.Constant(ctx, time.Second, func(context.Context) error { // want `^retry\.Constant tries ask again`
		if err := operation(); err != nil {
			return retry.RetryableError(err)
		}
		return nil
	})
}

func GoRetryInHelper(ctx context.Context, g *genkit.Genkit) error {
	return always(ctx, func() error { return ask(ctx, g) }) // want `call: ^always tries ask again after INVALID_ARGUMENT`
}

func ifInvited(ctx context.Context, operation retry.RetryFunc) error {
	return retry.Fibonacci(ctx, time.Second, operation) // want `^retry\.Fibonacci tries ask again`
}

func GoRetryInvitedByCaller(ctx context.Context, g *genkit.Genkit) error {
	return ifInvited(ctx, func(ctx context.Context) error { return retry.RetryableError(ask(ctx, g)) }) // want `call: ^ifInvited tries`
}

func GoRetryNotInvitedByCaller(ctx context.Context, g *genkit.Genkit) error {
	return ifInvited(ctx, func(ctx context.Context) error { return ask(ctx, g) })
}

func untilTheContextEnds(ctx context.Context, dish string) {
	look := func(context.Context) error { return retry.RetryableError(find(dish)) }
	policy := retry.WithJitterPercent(20, retry.NewExponential(time.Second))
	retry.Do(ctx, policy, look)
	retry.Do(ctx, retry.WithMaxRetries(3, policy), look) // want `again after INVALID_ARGUMENT or NOT_FOUND`
}
