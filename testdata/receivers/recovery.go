package main

import (
	"context"
	"fmt"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/genkit"
	"github.com/firebase/genkit/go/plugins/middleware"
)

func init() { observations = append(observations, toRetry, toMiddlewareReturn, providerToRecovery) }

func checkRequest() error { return core.NewError(core.INVALID_ARGUMENT, "too long") }

// attempts returns how often Retry calls a model, below any further middleware.
func attempts(g *genkit.Genkit, model string, below ...ai.Middleware) int {
	calls = 0
	chain := append([]ai.Middleware{&middleware.Retry{InitialDelayMs: 1}}, below...)
	_, _ = genkit.Generate(context.Background(), g, ai.WithModelName(model), ai.WithPrompt("hello"), ai.WithUse(chain...))
	return calls
}

func toRetry(g *genkit.Genkit) {
	genkit.DefineModel(g, "test/flattening", nil, func(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		calls++
		return nil, fmt.Errorf("check: %v", checkRequest()) // mend: return nil, fmt.Errorf("check: %w", checkRequest())
	})
	observe("toRetry", attempts(g, "test/flattening"))
}

func toMiddlewareReturn(g *genkit.Genkit) {
	genkit.DefineModel(g, "test/checking", nil, func(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		calls++
		return nil, checkRequest()
	})
	hooks := &ai.Hooks{WrapModel: func(ctx context.Context, params *ai.ModelParams, next ai.ModelNext) (*ai.ModelResponse, error) {
		resp, err := next(ctx, params)
		if err != nil {
			return nil, fmt.Errorf("model: %v", err) // mend: return nil, fmt.Errorf("model: %w", err)
		}
		return resp, nil
	}}
	observe("toMiddlewareReturn", attempts(g, "test/checking", ai.MiddlewareFunc(func(context.Context) (*ai.Hooks, error) { return hooks, nil })))
}

func providerToRecovery(g *genkit.Genkit) {
	genkit.DefineModel(g, "test/spare", nil, func(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		return &ai.ModelResponse{Message: ai.NewModelTextMessage("spare")}, nil
	})
	fallback := &middleware.Fallback{Models: []ai.ModelRef{ai.NewModelRef("test/spare", nil)}}
	_, err := genkit.Generate(context.Background(), g, ai.WithModelName("test/busy"), ai.WithPrompt("hello"), ai.WithUse(fallback))
	observe("providerToRecovery", fmt.Sprintf("%d calls, Fallback helps: %t", attempts(g, "test/refusing"), err == nil))
}
