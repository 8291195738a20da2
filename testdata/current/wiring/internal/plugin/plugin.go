// Package plugin has no users but this program, which serves nothing.
package plugin

import (
	"context"
	"fmt"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

func Define(g *genkit.Genkit) {
	genkit.DefineEmbedder(g, "own/embedder", nil, func(ctx context.Context, _ *ai.EmbedRequest) (*ai.EmbedResponse, error) {
		return nil, fmt.Errorf("embed: %v", ctx.Err()) // want `latent: .*errors.Is and errors.As cannot reach it`
	})
}
