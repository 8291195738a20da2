// Package chef has the models. They fail as the prompt says.
package chef

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/genkit"
	"github.com/openai/openai-go"
	"github.com/openai/openai-go/option"
)

// Secret is in the text of each failure.
const Secret = "pantry-10.0.0.7"

// Calls counts the requests, and Keys holds their idempotency keys.
var (
	Calls int
	Keys  map[string]bool
)

// Provider answers over HTTP.
var Provider = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
	Calls, Keys[r.Header.Get("Idempotency-Key")] = Calls+1, true
	w.Header().Set("Content-Type", "application/json")
	if code := map[string]int{"down": 503, "refusing": 400, "busy": 429}[r.Header.Get("Mood")]; code != 0 {
		w.WriteHeader(code)
	}
	fmt.Fprint(w, `{"id":"soup","error":{"message":"no"}}`)
}))

// Define defines the models.
func Define(g *genkit.Genkit) {
	options := &ai.ModelOptions{Supports: &ai.ModelSupports{Multiturn: true, SystemRole: true}}
	genkit.DefineModel(g, "local/chef", options, cook)
	genkit.DefineModel(g, "local/sdk", options, throughSDK)
}

func answer(text string) *ai.ModelResponse {
	return &ai.ModelResponse{Message: ai.NewModelTextMessage(text)}
}

func cook(_ context.Context, request *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
	Calls++
	switch request.Messages[0].Content[0].Text {
	case "down":
		return nil, core.NewError(core.UNAVAILABLE, Secret+" is shut")
	case "refusing":
		return nil, core.NewError(core.INVALID_ARGUMENT, Secret+" has none")
	case "busy":
		return nil, core.NewError(core.RESOURCE_EXHAUSTED, Secret+" is full")
	case "empty":
		return &ai.ModelResponse{FinishReason: ai.FinishReasonOther, Message: &ai.Message{Role: ai.RoleModel}}, nil
	}
	return answer(`{"Name":"soup"}`), nil
}

func throughSDK(ctx context.Context, request *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
	client := openai.NewClient(option.WithBaseURL(Provider.URL), option.WithMaxRetries(0), option.WithHeader("Mood", request.Messages[0].Text()))
	completion, err := client.Chat.Completions.New(ctx, openai.ChatCompletionNewParams{})
	if err != nil {
		return nil, fmt.Errorf("complete: %w", err)
	}
	return answer(completion.ID), nil
}

// OverHTTP is a model that another package defines.
func OverHTTP(ctx context.Context, request *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
	post, _ := http.NewRequestWithContext(ctx, "POST", Provider.URL, nil)
	post.Header.Set("Mood", request.Messages[0].Text())
	resp, err := http.DefaultClient.Do(post)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the provider answers %d", resp.StatusCode)
	}
	return answer("soup"), nil
}
