// Package chef is a model plugin for the bistro's own language model.
package chef

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

// Define registers the model that the service at url runs.
func Define(g *genkit.Genkit, name, url string) {
	options := &ai.ModelOptions{Supports: &ai.ModelSupports{Multiturn: true, Constrained: ai.ConstrainedSupportAll}}
	genkit.DefineModel(g, name, options, func(ctx context.Context, req *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		post, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(req.Messages[0].Text()))
		if err != nil {
			return nil, err
		}
		resp, err := http.DefaultClient.Do(post)
		if err != nil {
			return nil, err
		}
		defer resp.Body.Close()
		if resp.StatusCode != http.StatusOK {
			return nil, fmt.Errorf("chef service answered %d", resp.StatusCode)
		}
		text, err := io.ReadAll(resp.Body)
		if err != nil {
			return nil, err
		}
		reason := ai.FinishReasonStop
		if len(text) == 0 {
			reason = ai.FinishReasonOther
		}
		return &ai.ModelResponse{Message: ai.NewModelTextMessage(string(text)), FinishReason: reason}, nil
	})
}
