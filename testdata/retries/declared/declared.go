// Package declared has findings only with the roles in roles.yaml.
package declared

import (
	"context"
	"errors"
	"fmt"

	"example.com/retries/declared/kit"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func ask(ctx context.Context, g *genkit.Genkit) error {
	_, err := genkit.Generate(ctx, g)
	return err
}

func retries(ctx context.Context, g *genkit.Genkit, runner kit.Runner) {
	operation := func() error { return ask(ctx, g) }
	kit.Again(operation)                                                                           // want `^kit.Again tries ask again after INVALID_ARGUMENT`
	kit.AgainEach(operation)                                                                       // want `^kit.AgainEach tries ask again`
	kit.AgainAs(operation)                                                                         // want `^kit.AgainAs tries ask again`
	runner.Run("ask", operation)                                                                   // want `^runner.Run tries ask again after INVALID_ARGUMENT`
	kit.AgainIf(operation, func(err error) bool { return !errors.Is(err, status.ErrUnavailable) }) // want `again after INVALID_ARGUMENT`
	kit.AgainIf(operation, func(err error) bool { return errors.Is(err, status.ErrUnavailable) })
}

func sends(ctx context.Context, g *genkit.Genkit, socket *kit.Socket) {
	if err := ask(ctx, g); err != nil {
		socket.Reply(err.Error(), nil) // want `client`
		socket.Reply("failed", err.Error())
	}
}

func wraps() error {
	err := kit.Coded(1, status.Errorf(status.ErrNotFound, "no dish"))
	return fmt.Errorf("serving: %v", err) // want `NOT_FOUND`
}
