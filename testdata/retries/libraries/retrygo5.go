package libraries

import (
	"context"

	"github.com/avast/retry-go/v5"
	"github.com/firebase/genkit/go/genkit"
)

func RetryGo5All(ctx context.Context, g *genkit.Genkit) error {
	return retry.New().Do(func() error { return ask(ctx, g) }) // want `again after INVALID_ARGUMENT, .*, and say so with retry.RetryIf$`
}

func RetryGo5Once(ctx context.Context, g *genkit.Genkit) error {
	return retry.New(retry.Attempts(1)).Do(func() error { return ask(ctx, g) })
}

func RetryGo5If(ctx context.Context, g *genkit.Genkit) error {
	retrier := retry.New(retry.Context(ctx), retry.RetryIf(isTransient))
	return retrier.Do(func() error { return ask(ctx, g) })
}

func RetryGo5IfTooWide(ctx context.Context, g *genkit.Genkit) error {
	retrier := retry.New(retry.Context(ctx), retry.RetryIf(isNotCancelled))
	return retrier.Do(func() error { return ask(ctx, g) }) // want `again after INVALID_ARGUMENT`
}

func RetryGo5WithData(ctx context.Context, g *genkit.Genkit) error {
	_, err := retry.NewWithData[int](retry.Attempts(5)).Do(func() (int, error) { return 0, ask(ctx, g) }) // want `again after INVALID_ARGUMENT`
	return err
}

func RetryGo5Unrecoverable(ctx context.Context, g *genkit.Genkit) error {
	return retry.New().Do(func() error {
		err := ask(ctx, g)
		if err != nil && !isTransient(err) {
			return retry.Unrecoverable(err)
		}
		return err
	})
}

func RetryGo5NoDelay(ctx context.Context, g *genkit.Genkit) error {
	return retry.New(retry.RetryIf(isTransient), retry.Delay(0), retry.DelayType(retry.FixedDelay)).Do(func() error { return ask(ctx, g) }) // want `again at once`
}

var (
	stubborn = retry.New(retry.Attempts(5))
	choosy   = retry.New(retry.Attempts(5), retry.RetryIf(isTransient))
)

func RetryGo5Global(ctx context.Context, g *genkit.Genkit) error {
	return stubborn.Do(func() error { return ask(ctx, g) }) // want `again after INVALID_ARGUMENT`
}

func RetryGo5GlobalFilter(ctx context.Context, g *genkit.Genkit) error {
	return choosy.Do(func() error { return ask(ctx, g) })
}

func runWith(retrier *retry.Retrier, operation func() error) error { return retrier.Do(operation) }

func RetryGo5InHelper(ctx context.Context, g *genkit.Genkit) error {
	return runWith(stubborn, func() error { return ask(ctx, g) }) // want `again after INVALID_ARGUMENT`
}

func RetryGo5FilterThroughHelper(ctx context.Context, g *genkit.Genkit) error {
	return runWith(choosy, func() error { return ask(ctx, g) })
}

type client5 struct{ retrier *retry.Retrier }

func (c *client5) do(operation func() error) error { return c.retrier.Do(operation) }

func RetryGo5InField(ctx context.Context, g *genkit.Genkit) error {
	c := &client5{choosy}
	return c.do(func() error { return ask(ctx, g) })
}
