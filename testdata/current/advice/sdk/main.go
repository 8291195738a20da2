// Command sdk has a model that passes on the error of its provider's SDK.
package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
	"github.com/openai/openai-go"
	"github.com/openai/openai-go/option"
)

var busy = regexp.MustCompile(`\b(429|503)\b`)

func main() {
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, `{"error": {}}`, http.StatusTooManyRequests)
	}))
	defer provider.Close()
	client := openai.NewClient(option.WithBaseURL(provider.URL), option.WithAPIKey("none"), option.WithMaxRetries(0))

	ctx := context.Background()
	g := genkit.Init(ctx)
	model := genkit.DefineModel(g, "own/model", nil, func(ctx context.Context, _ *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		_, err := client.Chat.Completions.New(ctx, openai.ChatCompletionNewParams{})
		return nil, fmt.Errorf("own: %w", err)
	})
	_, err := genkit.Generate(ctx, g, ai.WithModel(model), ai.WithPrompt("ping"))

	_ = strings.Contains(err.Error(), "429") // want `use errors.As with \*openai.Error and compare its HTTP code$`
	_ = busy.MatchString(err.Error())        // want `use errors.As with \*openai.Error`

	var refusal *openai.Error
	fmt.Printf("errors.As: %t, errors.Is: %t\n", errors.As(err, &refusal), errors.Is(err, status.ErrResourceExhausted))
	_, _ = afterTheType(err), afterAnotherType(err)
}

func afterTheType(err error) bool {
	var refusal *openai.Error
	if errors.As(err, &refusal) {
		return refusal.StatusCode == http.StatusTooManyRequests
	}
	return strings.Contains(err.Error(), "429") // want `latent: .*once the model's plugin gives its failures a status`
}

type ownError struct{ StatusCode int }

func (e *ownError) Error() string { return http.StatusText(e.StatusCode) }

func afterAnotherType(err error) bool {
	var refusal *ownError
	if errors.As(err, &refusal) {
		return refusal.StatusCode == http.StatusTooManyRequests
	}
	return strings.Contains(err.Error(), "429") // want `use errors.As with \*openai.Error`
}
