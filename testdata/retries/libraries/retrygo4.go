package libraries

import (
	"context"
	"errors"
	"time"

	"github.com/avast/retry-go/v4"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func RetryGoAll(ctx context.Context, g *genkit.Genkit) error {
	return retry.Do(func() error { return ask(ctx, g) }, retry.Attempts(5), retry.Context(ctx), retry.OnRetry(func(uint, error) {})) // want `^retry.Do tries ask again after INVALID_ARGUMENT, .*, and say so with retry.RetryIf$`
}

func RetryGoOnce(ctx context.Context, g *genkit.Genkit) error {
	return retry.Do(func() error { return ask(ctx, g) }, retry.Attempts(1))
}

func RetryGoIf(ctx context.Context, g *genkit.Genkit) error {
	return retry.Do(func() error { return ask(ctx, g) }, retry.RetryIf(isTransient))
}

func RetryGoIfTooWide(ctx context.Context, g *genkit.Genkit) error {
	return retry.Do(func() error { return ask(ctx, g) }, retry.RetryIf(isNotCancelled)) // want `again after INVALID_ARGUMENT`
}

func RetryGoIfLiteral(ctx context.Context, g *genkit.Genkit) error {
	_, err := retry.DoWithData( // want `again after INVALID_ARGUMENT:`
		func() (string, error) { return genkit.GenerateText(ctx, g, ai.WithPrompt("soup")) },
		retry.RetryIf(func(err error) bool { return isTransient(err) || errors.Is(err, status.ErrInvalidArgument) }),
	)
	return err
}

func RetryGoUnrecoverable(ctx context.Context, g *genkit.Genkit) error {
	return retry.Do(func() error {
		err := ask(ctx, g)
		if err != nil && !isTransient(err) {
			return retry.Unrecoverable(err)
		}
		return err
	})
}

var (
	filtered   = []retry.Option{retry.Attempts(5), retry.RetryIf(isTransient)}
	unfiltered = []retry.Option{retry.Attempts(5)}
)

func RetryGoGlobalOptions(ctx context.Context, g *genkit.Genkit) error {
	return retry.Do(func() error { return ask(ctx, g) }, append(unfiltered, retry.Context(ctx))...) // want `again after INVALID_ARGUMENT`
}

func RetryGoGlobalFilter(ctx context.Context, g *genkit.Genkit) error {
	return retry.Do(func() error { return ask(ctx, g) }, append(filtered, retry.Context(ctx))...)
}

func usual(ctx context.Context) []retry.Option {
	return []retry.Option{retry.Context(ctx), retry.Delay(time.Second)}
}

func RetryGoOptionsOfHelper(ctx context.Context, g *genkit.Genkit) error {
	return retry.Do(func() error { return ask(ctx, g) }, usual(ctx)...) // want `again after INVALID_ARGUMENT`
}

func RetryGoFilterAppended(ctx context.Context, g *genkit.Genkit) error {
	options := usual(ctx)
	options = append(options, retry.RetryIf(isTransient))
	return retry.Do(func() error { return ask(ctx, g) }, options...)
}

func RetryGoOptionsMade(ctx context.Context, g *genkit.Genkit) error {
	options := make([]retry.Option, 0, 1)
	options = append(options, retry.Attempts(5))
	return retry.Do(func() error { return ask(ctx, g) }, options...) // want `again after INVALID_ARGUMENT`
}

type client struct{ options []retry.Option }

func (c *client) do(operation func() error) error { return retry.Do(operation, c.options...) }

func RetryGoOptionsInField(ctx context.Context, g *genkit.Genkit) error {
	c := &client{filtered}
	return c.do(func() error { return ask(ctx, g) })
}

func insist(operation func() error, more ...retry.Option) error {
	return retry.Do(operation, append([]retry.Option{retry.Attempts(5)}, more...)...)
}

func RetryGoInHelper(ctx context.Context, g *genkit.Genkit) error {
	return insist(func() error { return ask(ctx, g) }) // want `^insist tries ask again after INVALID_ARGUMENT`
}

func RetryGoFilterThroughHelper(ctx context.Context, g *genkit.Genkit) error {
	return insist(func() error { return ask(ctx, g) }, retry.RetryIf(isTransient))
}

func insistIf(again func(error) bool, operation func() error) error {
	return retry.Do(operation, retry.RetryIf(again))
}

func RetryGoWidePredicateThroughHelper(ctx context.Context, g *genkit.Genkit) error {
	return insistIf(isNotCancelled, func() error { return ask(ctx, g) }) // want `^insistIf tries ask again after INVALID_ARGUMENT`
}

func RetryGoPredicateThroughHelper(ctx context.Context, g *genkit.Genkit) error {
	return insistIf(isTransient, func() error { return ask(ctx, g) })
}

func RetryGoNoDelay(ctx context.Context, g *genkit.Genkit) error {
	return retry.Do(func() error { return ask(ctx, g) }, retry.RetryIf(isTransient), retry.Delay(0), retry.DelayType(retry.FixedDelay)) // want `again at once`
}

func RetryGoJitterAlone(ctx context.Context, g *genkit.Genkit) error {
	return retry.Do(func() error { return ask(ctx, g) }, retry.RetryIf(isTransient), retry.Delay(0))
}

func RetryGoFixedDelay(ctx context.Context, g *genkit.Genkit) error {
	return retry.Do(func() error { return ask(ctx, g) }, retry.RetryIf(isTransient), retry.DelayType(retry.FixedDelay))
}
