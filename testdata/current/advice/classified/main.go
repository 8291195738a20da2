// Command classified has a model that gives its provider's failures a status.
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
		var refusal *openai.Error
		if !errors.As(err, &refusal) {
			return nil, err
		}
		return nil, status.Errorf(status.Base(status.FromHTTPCode(refusal.StatusCode)), "own: %w", err)
	})
	_, err := genkit.Generate(ctx, g, ai.WithModel(model), ai.WithPrompt("ping"))

	_ = strings.Contains(err.Error(), "429")                                           // want `; use errors.Is with status.ErrResourceExhausted$`
	_ = busy.MatchString(err.Error())                                                  // want `; use errors.Is with status.ErrResourceExhausted or status.ErrUnavailable$`
	_ = strings.Contains(err.Error(), "429") || strings.Contains(err.Error(), "kaput") // want `keep the texts that stand for no status$`
	_ = strings.Contains(err.Error(), ": ")
	_ = strings.Contains(err.Error(), "own: ") // want `decides by the text`

	var refusal *openai.Error
	fmt.Printf("errors.As: %t, errors.Is: %t\n", errors.As(err, &refusal), errors.Is(err, status.ErrResourceExhausted))
}
