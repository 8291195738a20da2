// Package answers has mistakes about the answers of models and providers. Its test shows the harm of each.
package answers

import (
	"context"
	"errors"
	"net/http"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/genkit"
)

func firstPart(ctx context.Context, g *genkit.Genkit) (string, error) {
	resp, err := genkit.Generate(ctx, g, ai.WithPrompt("soup"))
	if err != nil {
		return "", err
	}
	return resp.Message.Content[0].Text, nil // want `can have no parts, with no error: this panics`
}

// This Genkit parses every answer, and fails on an empty one.
func firstPartOfData(ctx context.Context, g *genkit.Genkit) (string, error) {
	resp, err := genkit.Generate(ctx, g, ai.WithPrompt("soup"), ai.WithOutputType(struct{ Name string }{}))
	if err != nil {
		return "", err
	}
	return resp.Message.Content[0].Text, nil
}

func firstPartOfPrompt(ctx context.Context, g *genkit.Genkit) (string, error) {
	text, err := genkit.DefinePrompt(g, "text", ai.WithPrompt("soup"), ai.WithOutputFormat(ai.OutputFormatText)).Execute(ctx)
	if err != nil {
		return "", err
	}
	return text.Message.Content[0].Text, nil // want `can have no parts`
}

// Its file may ask for data.
func firstPartOfLoadedPrompt(ctx context.Context, g *genkit.Genkit) (string, error) {
	text, err := genkit.LookupPrompt(g, "loaded").Execute(ctx)
	if err != nil {
		return "", err
	}
	return text.Message.Content[0].Text, nil
}

func speak(g *genkit.Genkit, provider string) http.Handler {
	return genkit.Handler(genkit.DefineFlow(g, "speak", func(context.Context, string) (string, error) {
		resp, err := http.Get(provider)
		if err != nil {
			return "", err
		}
		defer resp.Body.Close()
		if resp.StatusCode != http.StatusOK {
			return "", errors.New("refused") // want `clients get 500 instead of 429; classify a 429 with core.RESOURCE_EXHAUSTED and a 503 with core.UNAVAILABLE`
		}
		return "done", nil
	}))
}

type problem struct{ name core.StatusName }

func (p problem) Error() string { return string(p.name) }
func (p problem) Unwrap() error { return core.NewError(p.name, "problem") }

func find() error { return problem{core.NOT_FOUND} }

func page(w http.ResponseWriter, _ *http.Request) {
	if err := find(); err != nil {
		http.Error(w, "sorry", http.StatusInternalServerError) // want `clients get 500 instead of 404`
	}
}
