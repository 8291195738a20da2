// Package reader asks a model and reads its answers for another package.
package reader

import (
	"context"
	"errors"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

func Ask(ctx context.Context, g *genkit.Genkit) (*ai.Message, error) {
	resp, err := genkit.Generate(ctx, g)
	if err != nil {
		return nil, err
	}
	return resp.Message, nil
}

func Insist(ctx context.Context, g *genkit.Genkit) (*ai.Message, error) {
	resp, err := genkit.Generate(ctx, g)
	if err != nil {
		return nil, err
	}
	if err := Validate(resp); err != nil {
		return nil, err
	}
	return resp.Message, nil
}

func Validate(resp *ai.ModelResponse) error {
	if resp.Message == nil || len(resp.Message.Content) == 0 {
		return errors.New("no answer")
	}
	return nil
}

func Opening(m *ai.Message) string { return m.Content[0].Text }

func Parts(resp *ai.ModelResponse) []*ai.Part { return resp.Message.Content }
