// Package failed has mistakes whose harm its test shows on a Genkit with no core/status.
package failed

import (
	"context"
	"net/http"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/api"
	"github.com/firebase/genkit/go/genkit"
)

func reason(ctx context.Context, g *genkit.Genkit) ai.FinishReason {
	resp, err := genkit.Generate(ctx, g, ai.WithModelName("busy"), ai.WithPrompt("soup"))
	if err != nil {
		return resp.FinishReason // want `nil whenever it fails: this panics`
	}
	return ""
}

func discarding(flow api.Action) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		_ = genkit.HandlerFunc(flow)(w, r) // want `an empty 200`
	}
}

func isMissing(e *core.GenkitError) bool { return e.Status == "NOTFOUND" } // want `use core.NOT_FOUND`

func stack(e *core.GenkitError) any { return e.Details["stack"] }
