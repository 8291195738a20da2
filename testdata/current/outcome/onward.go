package outcome

import (
	"context"
	"log"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

func goesOn(ctx context.Context, g *genkit.Genkit) *ai.Message {
	resp, err := genkit.Generate(ctx, g)
	if err != nil {
		log.Print(err)
	}
	return resp.Message // want `^the response of genkit.Generate is nil if it fails before the model is called: this panics`
}

func goesOnWithStandIn(ctx context.Context, g *genkit.Genkit) *ai.Message {
	resp, err := genkit.Generate(ctx, g)
	if err != nil {
		resp = new(ai.ModelResponse)
	}
	return resp.Message
}

func goesOnByFlag(ctx context.Context, g *genkit.Genkit, failures map[string]int) *ai.Message {
	resp, err := genkit.Generate(ctx, g)
	if err != nil {
		failures["model"]++
	}
	if failures["model"] > 0 {
		return nil
	}
	return resp.Message
}

func neverAsks(ctx context.Context, g *genkit.Genkit) *ai.Message {
	resp, _ := genkit.Generate(ctx, g)
	return resp.Message // want `is nil if it fails`
}

func leavesToCallee(ctx context.Context, g *genkit.Genkit, check func(error)) *ai.Message {
	resp, err := genkit.Generate(ctx, g)
	check(err)
	return resp.Message
}

type bill struct{ Total string }

func twice[T any](call func() (T, error)) (T, error) {
	if result, err := call(); err == nil {
		return result, nil
	}
	return call()
}

func throughHelper(ctx context.Context, g *genkit.Genkit) (string, error) {
	b, err := twice(func() (*bill, error) {
		b, _, err := genkit.GenerateData[bill](ctx, g)
		return b, err
	})
	if err != nil {
		return "", err
	}
	return b.Total, nil // want `is nil, with no error`
}

// Genkit refuses a flow's nil result, which does not match its schema.
func throughFlow(ctx context.Context, g *genkit.Genkit) (string, error) {
	b, err := genkit.DefineFlow(g, "bill", func(ctx context.Context, _ string) (*bill, error) {
		b, _, err := genkit.GenerateData[bill](ctx, g)
		return b, err
	}).Run(ctx, "")
	if err != nil {
		return "", err
	}
	return b.Total, nil
}

func retrieves(ctx context.Context, g *genkit.Genkit) []*ai.Document {
	found, err := genkit.Retrieve(ctx, g)
	if err != nil {
		log.Print(err)
	}
	return found.Documents // want `^the response of genkit.Retrieve is nil whenever it fails: this panics`
}

func retrievesOrReturns(ctx context.Context, g *genkit.Genkit) []*ai.Document {
	found, err := genkit.Retrieve(ctx, g)
	if err != nil {
		return nil
	}
	return found.Documents
}
