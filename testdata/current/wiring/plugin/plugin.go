// Package plugin can be imported by other modules, whose flows may be served.
package plugin

import (
	"context"
	"fmt"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

func Define(g *genkit.Genkit) {
	genkit.DefineEmbedder(g, "own/embedder", nil, func(ctx context.Context, _ *ai.EmbedRequest) (*ai.EmbedResponse, error) {
		if _, err := genkit.Embed(ctx, g); err != nil {
			return nil, fmt.Errorf("embed: %v", err) // want `clients would get 500 whatever went wrong`
		}
		return nil, fmt.Errorf("embed: %v", ctx.Err()) // want `clients would get 500 instead of 499 or 504`
	})
}

// The model passes on what another action gives, but that is no reason to speak of Retry above.
func DefineModel(g *genkit.Genkit) {
	genkit.DefineModel(g, "own/model", nil, func(ctx context.Context, _ *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		if _, err := genkit.Embed(ctx, g); err != nil {
			return nil, fmt.Errorf("embed: %v", err) // want `Retry and Fallback would misjudge it`
		}
		return genkit.Generate(ctx, g)
	})
}
