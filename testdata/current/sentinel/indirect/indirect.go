// Package indirect wraps an error after a branch.
package indirect

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

var g *genkit.Genkit

func afterALog(ctx context.Context, in string) (out string, fail error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
	if text == "" {
		log.Print("no answer")
	}
	return text, fmt.Errorf("generate: %w", err) // want `wrapped with no check for nil`
}

func afterAReturn(ctx context.Context, in string) (out string, fail error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
	if text != "" {
		return text, nil
	}
	return text, fmt.Errorf("generate: %w", err)
}

func ownSubtype(name string) bool {
	missing := status.ErrNotFound.Subtype("missing")
	err := fmt.Errorf("find: %w", status.Errorf(missing, "no %s", name))
	return errors.Is(err, missing)
}

func anotherSubtype(name string) bool {
	missing := status.ErrNotFound.Subtype("missing") // want `a value that is made right here`
	err := fmt.Errorf("find: %w", status.Errorf(status.ErrNotFound, "no %s", name))
	return errors.Is(err, missing)
}
