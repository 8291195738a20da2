package main

import (
	"context"
	"fmt"

	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func init() { observations = append(observations, publicToClient, cancellationToClient, relabelledToNobody, relabelledOutOfSight) }

func apologise() error { return status.PublicErrorf(status.ErrInternal, "we are mending it") }

func publicToClient(g *genkit.Genkit) {
	flow := genkit.DefineFlow(g, "publicToClient", func(context.Context, string) (string, error) {
		return "", fmt.Errorf("sorry: %v", apologise()) // mend: return "", fmt.Errorf("sorry: %w", apologise())
	})
	observe("publicToClient", serve(genkit.Handler(flow)))
}

func cancellationToClient(g *genkit.Genkit) {
	flow := genkit.DefineFlow(g, "cancellationToClient", func(ctx context.Context, _ string) (string, error) {
		ctx, cancel := context.WithCancel(ctx)
		cancel()
		return "", fmt.Errorf("stopped: %v", ctx.Err()) // mend: return "", fmt.Errorf("stopped: %w", ctx.Err())
	})
	observe("cancellationToClient", serve(genkit.Handler(flow)))
}

// ask is status.Of, where the analysis cannot follow it.
var ask any = status.Of

func checkShelf() error { return status.Errorf(status.ErrOutOfRange, "no such shelf") }

// Both statuses are answered with 400.
func relabelledToNobody(*genkit.Genkit) {
	relabel := func() error {
		return status.Errorf(status.ErrFailedPrecondition, "check: %w", checkShelf()) // mend: return fmt.Errorf("check: %w", checkShelf())
	}
	observe("relabelledToNobody", ask.(func(error) status.Name)(relabel()))
}

func relabelledOutOfSight(*genkit.Genkit) {
	relabel := func() error {
		return status.Errorf(status.ErrAborted, "find: %w", find()) // mend: return fmt.Errorf("find: %w", find())
	}
	observe("relabelledOutOfSight", ask.(func(error) status.Name)(relabel()).HTTPCode())
}
