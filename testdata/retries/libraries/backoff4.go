package libraries

import (
	"context"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v4"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

func BackoffAll(ctx context.Context, g *genkit.Genkit) error {
	return backoff.Retry(func() error { return ask(ctx, g) }, backoff.NewExponentialBackOff()) // want `^backoff.Retry tries ask again after INVALID_ARGUMENT, .*, and wrap the rest in backoff.Permanent$`
}

func BackoffPermanent(ctx context.Context, g *genkit.Genkit) error {
	return backoff.Retry(func() error {
		err := ask(ctx, g)
		if err != nil && !isTransient(err) {
			return backoff.Permanent(fmt.Errorf("asking: %w", err))
		}
		return err
	}, backoff.NewExponentialBackOff())
}

func BackoffPermanentInverted(ctx context.Context, g *genkit.Genkit) error {
	return backoff.Retry(func() error { // want `again after INVALID_ARGUMENT`
		err := ask(ctx, g)
		if isTransient(err) {
			return backoff.Permanent(err)
		}
		return err
	}, backoff.NewExponentialBackOff())
}

func BackoffPermanentLiteral(ctx context.Context, g *genkit.Genkit) error {
	return backoff.Retry(func() error {
		err := ask(ctx, g)
		if err != nil && !isTransient(err) {
			err = &backoff.PermanentError{Err: err}
		}
		return err
	}, backoff.NewExponentialBackOff())
}

func sorted(err error) error {
	if isTransient(err) {
		return err
	}
	return backoff.Permanent(err)
}

func BackoffSortedByHelper(ctx context.Context, g *genkit.Genkit) error {
	return backoff.Retry(func() error { return sorted(ask(ctx, g)) }, backoff.NewExponentialBackOff())
}

func BackoffInVariables(ctx context.Context, g *genkit.Genkit) error {
	operation := func() (string, error) { return genkit.GenerateText(ctx, g, ai.WithPrompt("soup")) }
	policy := backoff.WithContext(backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 5), ctx)
	_, err := backoff.RetryNotifyWithData(operation, policy, func(error, time.Duration) {}) // want `tries genkit.GenerateText again after INVALID_ARGUMENT`
	return err
}

func BackoffCancelled(ctx context.Context, g *genkit.Genkit) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	return backoff.Retry(func() error {
		err := ask(ctx, g)
		if err != nil && !isTransient(err) {
			cancel()
		}
		return err
	}, backoff.WithContext(backoff.NewExponentialBackOff(), ctx))
}

func BackoffOnce(ctx context.Context, g *genkit.Genkit) error {
	return backoff.Retry(func() error { return ask(ctx, g) }, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 0))
}

func BackoffStopped(ctx context.Context, g *genkit.Genkit) error {
	return backoff.Retry(func() error { return ask(ctx, g) }, &backoff.StopBackOff{})
}

func BackoffZero(ctx context.Context, g *genkit.Genkit) error {
	policy := backoff.WithMaxRetries(&backoff.ZeroBackOff{}, 5)
	return backoff.Retry(func() error { return sorted(ask(ctx, g)) }, policy) // want `again at once after RESOURCE_EXHAUSTED or UNAVAILABLE`
}

func BackoffConstantZero(ctx context.Context, g *genkit.Genkit) error {
	return backoff.Retry(func() error { return sorted(ask(ctx, g)) }, backoff.NewConstantBackOff(0)) // want `again at once`
}

func BackoffConstant(ctx context.Context, g *genkit.Genkit) error {
	return backoff.Retry(func() error { return sorted(ask(ctx, g)) }, backoff.NewConstantBackOff(time.Second))
}

var rushed bool

func BackoffZeroOnlySometimes(ctx context.Context, g *genkit.Genkit) error {
	var policy backoff.BackOff = backoff.NewExponentialBackOff()
	if rushed {
		policy = backoff.NewConstantBackOff(0)
	}
	return backoff.Retry(func() error { return sorted(ask(ctx, g)) }, policy)
}

func BackoffZeroButSleeps(ctx context.Context, g *genkit.Genkit) error {
	return backoff.Retry(func() error {
		time.Sleep(time.Second)
		return sorted(ask(ctx, g))
	}, &backoff.ZeroBackOff{})
}

func persist(policy backoff.BackOff, operation func() error) error {
	return backoff.Retry(operation, policy) // want `^backoff\.Retry tries ask again`
}

func BackoffInHelper(ctx context.Context, g *genkit.Genkit) error {
	return persist(backoff.NewExponentialBackOff(), func() error { return ask(ctx, g) }) // want `call: ^persist tries ask again after INVALID_ARGUMENT`
}

func BackoffInHelperPermanent(ctx context.Context, g *genkit.Genkit) error {
	return persist(backoff.NewExponentialBackOff(), func() error { return sorted(ask(ctx, g)) })
}

func BackoffInHelperZero(ctx context.Context, g *genkit.Genkit) error {
	return persist(&backoff.ZeroBackOff{}, func() error { return sorted(ask(ctx, g)) }) // want `^persist tries .* again at once`
}

func persistWisely(operation func() error) error {
	return backoff.Retry(func() error { return sorted(operation()) }, backoff.NewExponentialBackOff())
}

func BackoffInWiseHelper(ctx context.Context, g *genkit.Genkit) error {
	return persistWisely(func() error { return ask(ctx, g) })
}

type careless struct{ g *genkit.Genkit }

func (c careless) Ask(ctx context.Context) error { return ask(ctx, c.g) }

type careful struct{ g *genkit.Genkit }

func (c careful) AskCarefully(ctx context.Context) error { return sorted(ask(ctx, c.g)) }

type service struct {
	careless asker
	careful  interface{ AskCarefully(context.Context) error }
}

func newService(g *genkit.Genkit) *service { return &service{careless{g}, careful{g}} }

func BackoffThroughInterface(ctx context.Context, g *genkit.Genkit) error {
	s := newService(g)
	return backoff.Retry(func() error { return s.careless.Ask(ctx) }, backoff.NewExponentialBackOff()) // want `again after INVALID_ARGUMENT`
}

func BackoffPermanentBehindInterface(ctx context.Context, g *genkit.Genkit) error {
	s := newService(g)
	return backoff.Retry(func() error { return s.careful.AskCarefully(ctx) }, backoff.NewExponentialBackOff())
}

func BackoffPermanentBeforeInterface(ctx context.Context, g *genkit.Genkit) error {
	s := newService(g)
	return backoff.Retry(func() error { return sorted(s.careless.Ask(ctx)) }, backoff.NewExponentialBackOff())
}

// The inner call takes the wrapper off.
func BackoffNested(ctx context.Context, g *genkit.Genkit) error {
	return backoff.Retry(func() error { return BackoffSortedByHelper(ctx, g) }, backoff.NewExponentialBackOff()) // want `again after INVALID_ARGUMENT`
}
