// Package blocking has a model that raises ai.ErrGenerationBlocked itself, and serves two releases.
package blocking

import (
	"context"
	"errors"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func blocked(ctx context.Context, g *genkit.Genkit) bool {
	genkit.DefineModel(g, "strict", nil, func(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		return nil, status.Errorf(ai.ErrGenerationBlocked, "no")
	})
	_, err := genkit.Generate(ctx, g)
	return errors.Is(err, ai.ErrGenerationBlocked)
}

func isInternal(e *status.Error) bool {
	return e.Status == "INTERNAL" || e.Status == "INTERNAL_SERVER_ERROR"
}
