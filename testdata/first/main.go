// Command first makes mistakes with the first Genkit, whose errors have no statuses.
package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

func cook(ctx context.Context, _ *ai.GenerateRequest, _ func(context.Context, *ai.GenerateResponseChunk) error) (*ai.GenerateResponse, error) {
	resp, err := http.Get("http://localhost/model")
	if err != nil {
		return nil, err
	}
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the provider answers %d", resp.StatusCode)
	}
	return new(ai.GenerateResponse), nil
}

func main() {
	chef := ai.DefineModel("local", "chef", nil, cook)
	order := genkit.DefineFlow("order", func(ctx context.Context, dish string) (text string, err error) {
		if dish == "" {
			return "", errors.New("no dish")
		}
		for range 3 {
			if text, err = ai.GenerateText(ctx, chef, ai.WithTextPrompt(dish)); err == nil {
				return text, nil
			}
		}
		if strings.Contains(err.Error(), "429") {
			return "wait", nil
		}
		return "", fmt.Errorf("order: %v", err)
	})
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if _, err := order.Run(r.Context(), r.URL.Path); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	})
}
