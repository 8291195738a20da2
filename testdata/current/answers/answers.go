// Package answers has mistakes about the answers of models and providers. Its test shows the harm of each.
package answers

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

type app struct {
	g        *genkit.Genkit
	provider string
}

func (a app) firstPart(ctx context.Context, model string) (string, error) {
	resp, err := genkit.Generate(ctx, a.g, ai.WithModelName(model), ai.WithPrompt("soup"))
	if err != nil {
		return "", err
	}
	return resp.Message.Content[0].Text, nil // want `can have no parts, with no error: this panics`
}

func (a app) firstPartOfData(ctx context.Context, model string) (string, error) {
	resp, err := genkit.Generate(ctx, a.g, ai.WithModelName(model), ai.WithPrompt("soup"), ai.WithOutputType(struct{ Name string }{}))
	if err != nil {
		return "", err
	}
	return resp.Message.Content[0].Text, nil // want `can have no parts, with no error: this panics`
}

func show(_ context.Context, chunk *ai.ModelResponseChunk) error {
	fmt.Print(chunk.Content[0].Text) // want `a chunk can have no parts, with no error: this panics`
	return nil
}

func (a app) careless(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
	resp, err := http.Get(a.provider) // want `a 429 or a 503 passes for an answer, or fails without its status`
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	var reply struct{ Text, FinishReason string }
	if err := json.NewDecoder(resp.Body).Decode(&reply); err != nil {
		return nil, err
	}
	return &ai.ModelResponse{Message: ai.NewModelTextMessage(reply.Text), FinishReason: ai.FinishReasonStop}, nil // want `a truncated or blocked answer passes for a whole one`
}

func (a app) speak(context.Context, string) (string, error) {
	resp, err := http.Get(a.provider)
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return "", fmt.Errorf("provider: %s", resp.Status) // want `clients get 500 "internal" instead of 429`
	}
	return "done", nil
}

// speakMended is what the fix makes of speak.
func (a app) speakMended(context.Context, string) (string, error) {
	resp, err := http.Get(a.provider)
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		name := status.Internal
		switch resp.StatusCode {
		case 429:
			name = status.ResourceExhausted
		case 503:
			name = status.Unavailable
		}
		return "", status.Errorf(status.Base(name), "provider: %s", resp.Status)
	}
	return "done", nil
}

func (a app) flows() (speak, mended http.Handler) {
	return genkit.Handler(genkit.DefineFlow(a.g, "speak", a.speak)), genkit.Handler(genkit.DefineFlow(a.g, "mended", a.speakMended))
}

type problem struct{ name status.Name }

func (p problem) Error() string { return string(p.name) }
func (p problem) Unwrap() error { return status.Base(p.name) }

func find() error { return problem{status.NotFound} }

type disguise struct{ name status.Name }

func (d disguise) Error() string { return string(d.name) }

func (d disguise) As(target any) bool {
	into, ok := target.(**status.Error)
	if ok {
		*into = status.Errorf(status.Base(d.name), "disguised")
	}
	return ok
}

func page(w http.ResponseWriter, _ *http.Request) {
	if err := find(); err != nil {
		http.Error(w, "sorry", http.StatusInternalServerError) // want `clients get 500 instead of 404`
	}
}

func (a app) twice(ctx context.Context, model string) (string, error) {
	text, err := genkit.GenerateText(ctx, a.g, ai.WithModelName(model), ai.WithPrompt("soup"))
	if err != nil {
		return genkit.GenerateText(ctx, a.g, ai.WithModelName(model), ai.WithPrompt("soup")) // want `again after INVALID_ARGUMENT` `again at once`
	}
	return text, nil
}

func (a app) recursive(ctx context.Context, model string, left int) (string, error) {
	text, err := genkit.GenerateText(ctx, a.g, ai.WithModelName(model), ai.WithPrompt("soup"))
	if err != nil && left > 0 {
		return a.recursive(ctx, model, left-1) // want `again after INVALID_ARGUMENT` `again at once`
	}
	return text, err
}
