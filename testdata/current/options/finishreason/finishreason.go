package finishreason

import (
	"context"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

func unread(ctx context.Context, g *genkit.Genkit) string {
	resp, _ := genkit.Generate(ctx, g) // want `the finish reason of genkit.Generate is never read`
	return resp.Text()
}

func read(ctx context.Context, g *genkit.Genkit) string {
	resp, err := genkit.Generate(ctx, g)
	if err != nil || resp.FinishReason != ai.FinishReasonStop {
		return ""
	}
	return resp.Text()
}

func returned(ctx context.Context, g *genkit.Genkit) (*ai.ModelResponse, error) {
	return genkit.Generate(ctx, g)
}
