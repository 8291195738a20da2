// Package requests sends paid work again. Each exported function is also run, so that
// its findings can be compared with what a model or a server sees.
package requests

import (
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v4"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func start(ctx context.Context, g *genkit.Genkit) error {
	_, err := genkit.GenerateOperation(ctx, g, ai.WithPrompt("a film"))
	return err
}

func startBriefly(ctx context.Context, g *genkit.Genkit) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return start(ctx, g)
}

func Restart(ctx context.Context, g *genkit.Genkit) {
	for range 3 {
		brief, cancel := context.WithTimeout(ctx, time.Second)
		err := start(brief, g) // want `^this loop starts start again after a timeout of its own: the first operation may still be running`
		cancel()
		if status.Of(err) != status.DeadlineExceeded {
			return
		}
	}
}

func RestartByContext(ctx context.Context, g *genkit.Genkit) {
	for range 3 {
		brief, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		if err := start(brief, g); err != nil && brief.Err() != nil { // want `starts start again`
			continue
		}
		return
	}
}

func OneLimitForAll(ctx context.Context, g *genkit.Genkit) {
	brief, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	for range 3 {
		if status.Of(start(brief, g)) != status.DeadlineExceeded {
			return
		}
	}
}

func RestartInHelper(ctx context.Context, g *genkit.Genkit) {
	for errors.Is(startBriefly(ctx, g), context.DeadlineExceeded) { // want `starts startBriefly again`
		time.Sleep(time.Second)
	}
}

func OnlyAfterOutage(ctx context.Context, g *genkit.Genkit) {
	for errors.Is(startBriefly(ctx, g), status.ErrUnavailable) {
		time.Sleep(time.Second)
	}
}

// running stands for the provider's list of operations.
var running int

func countRunning(context.Context) (int, error) { return running, nil }

func LookUpAfter(ctx context.Context, g *genkit.Genkit) {
	for errors.Is(startBriefly(ctx, g), context.DeadlineExceeded) {
		if n, _ := countRunning(ctx); n > 0 {
			return
		}
	}
}

func onlyTimeouts(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return backoff.Permanent(err)
}

func RestartByLibrary(ctx context.Context, g *genkit.Genkit) {
	backoff.Retry(func() error { return onlyTimeouts(startBriefly(ctx, g)) }, backoff.NewExponentialBackOff()) // want `^backoff.Retry starts startBriefly again`
}

func LookUpFirst(ctx context.Context, g *genkit.Genkit) {
	backoff.Retry(func() error {
		if n, _ := countRunning(ctx); n > 0 {
			return nil
		}
		return onlyTimeouts(startBriefly(ctx, g))
	}, backoff.NewExponentialBackOff())
}

type studio struct{ g *genkit.Genkit }

func (s studio) Shoot(ctx context.Context) error { return start(ctx, s.g) }

var shooter interface{ Shoot(context.Context) error }

func hire(g *genkit.Genkit) { shooter = studio{g} }

func RestartThroughInterface(ctx context.Context, g *genkit.Genkit) {
	hire(g)
	for range 3 {
		brief, cancel := context.WithTimeout(ctx, time.Second)
		err := shooter.Shoot(brief) // want `starts shooter.Shoot again`
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			return
		}
	}
}

func shootAndWait(ctx context.Context, g *genkit.Genkit) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	op, err := genkit.GenerateOperation(ctx, g, ai.WithPrompt("a film"))
	for err == nil && !op.Done {
		time.Sleep(time.Second)
		op, err = genkit.CheckModelOperation(ctx, g, op)
	}
	return err
}

func RestartAfterWaiting(ctx context.Context, g *genkit.Genkit) {
	for errors.Is(shootAndWait(ctx, g), context.DeadlineExceeded) { // want `starts shootAndWait again`
		time.Sleep(time.Second)
	}
}

// A plain generation ends with its call.
func generateAgain(ctx context.Context, g *genkit.Genkit) {
	for range 3 {
		brief, cancel := context.WithTimeout(ctx, time.Second)
		_, err := genkit.Generate(brief, g)
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			return
		}
	}
}
