package libraries

import (
	"context"

	"github.com/avast/retry-go"
	"github.com/firebase/genkit/go/genkit"
)

func RetryGo3All(ctx context.Context, g *genkit.Genkit) error {
	return retry.Do(func() error { return ask(ctx, g) }) // want `again after INVALID_ARGUMENT`
}

func RetryGo3If(ctx context.Context, g *genkit.Genkit) error {
	return retry.Do(func() error { return ask(ctx, g) }, retry.RetryIf(isTransient))
}

func RetryGo3Unrecoverable(ctx context.Context, g *genkit.Genkit) error {
	return retry.Do(func() error {
		err := ask(ctx, g)
		if err != nil && !isTransient(err) {
			return retry.Unrecoverable(err)
		}
		return err
	})
}
