// Command text has a model that keeps only the text of its provider's error.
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
		return nil, fmt.Errorf("own: %v", err)
	})
	_, err := genkit.Generate(ctx, g, ai.WithModel(model), ai.WithPrompt("ping"))

	_ = strings.Contains(err.Error(), "429") // want `latent: .*once the model's plugin gives its failures a status, use errors.Is with status.ErrResourceExhausted$`
	_ = busy.MatchString(err.Error())        // want `latent: .*once the model`

	var refusal *openai.Error
	fmt.Printf("errors.As: %t, errors.Is: %t\n", errors.As(err, &refusal), errors.Is(err, status.ErrResourceExhausted))
}
