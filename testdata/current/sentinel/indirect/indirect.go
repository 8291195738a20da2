// Package indirect wraps an error after a branch.
package indirect

import (
	"context"
	"fmt"
	"log"

	"github.com/firebase/genkit/go/ai"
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
