// Package parts takes parts of a model's answer. Each mistake is followed by its twins.
package parts

import (
	"context"
	"errors"
	"fmt"
	"log"

	"example.com/current/outcome/parts/reader"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/genkit"
)

var errEmpty = errors.New("empty")

func first(ctx context.Context, g *genkit.Genkit) (string, error) {
	resp, err := genkit.Generate(ctx, g)
	if err != nil {
		return "", err
	}
	if resp == nil || resp.Message == nil || resp.Usage.OutputTokens > 900 {
		return "", errEmpty
	}
	log.Print(resp.Text())
	return resp.Message.Content[0].Text, nil // want `^the answer of genkit.Generate can have no parts, with no error: this panics; check the length of Content first, or use Text$`
}

func firstCounted(ctx context.Context, g *genkit.Genkit) (string, error) {
	resp, err := genkit.Generate(ctx, g)
	if err != nil {
		return "", err
	}
	if resp.Message == nil || len(resp.Message.Content) < 1 {
		return "", errEmpty
	}
	return resp.Message.Content[0].Text, nil
}

func firstWithText(ctx context.Context, g *genkit.Genkit) (string, error) {
	resp, err := genkit.Generate(ctx, g)
	if err != nil {
		return "", err
	}
	if resp.Text() == "" {
		return "", errEmpty
	}
	return resp.Message.Content[0].Text, nil
}

func firstValidated(ctx context.Context, g *genkit.Genkit) (string, error) {
	resp, err := genkit.Generate(ctx, g)
	if err != nil {
		return "", err
	}
	if err := reader.Validate(resp); err != nil {
		return "", err
	}
	return resp.Message.Content[0].Text, nil
}

func firstByError(ctx context.Context, g *genkit.Genkit) (string, error) {
	resp, err := genkit.Generate(ctx, g)
	if err == nil && len(resp.Message.Content) == 0 {
		err = errEmpty
	}
	if err != nil {
		return "", err
	}
	return resp.Message.Content[0].Text, nil
}

func firstOfFlow(ctx context.Context, flow *core.Flow[string, *ai.ModelResponse, struct{}]) (string, error) {
	resp, err := flow.Run(ctx, "soup")
	if err != nil {
		return "", err
	}
	return resp.Message.Content[0].Text, nil
}

func last(ctx context.Context, p ai.Prompt) *ai.Part {
	resp, err := p.Execute(ctx)
	if err != nil {
		return nil
	}
	parts := resp.Message.Content
	n := len(parts)
	return parts[n-1] // want `the answer of p.Execute can have no parts`
}

func lastCounted(ctx context.Context, p ai.Prompt) *ai.Part {
	resp, err := p.Execute(ctx)
	if err != nil {
		return nil
	}
	parts := resp.Message.Content
	if n := len(parts); n > 0 {
		return parts[n-1]
	}
	return nil
}

func lastAppended(ctx context.Context, p ai.Prompt) *ai.Part {
	resp, err := p.Execute(ctx)
	if err != nil {
		return nil
	}
	parts := append(resp.Message.Content, ai.NewTextPart("end"))
	return parts[len(parts)-1]
}

func second(ctx context.Context, g *genkit.Genkit) string {
	resp, err := genkit.Generate(ctx, g)
	if err != nil || len(resp.Message.Content) == 0 {
		return ""
	}
	return resp.Message.Content[1].Text // want `can have fewer than 2 parts`
}

func secondCounted(ctx context.Context, g *genkit.Genkit) string {
	resp, err := genkit.Generate(ctx, g)
	if err != nil || len(resp.Message.Content) != 2 {
		return ""
	}
	return resp.Message.Content[1].Text
}

func isPicture(ctx context.Context, g *genkit.Genkit) bool {
	resp, err := genkit.Generate(ctx, g)
	return err == nil && resp.Message.Content[0].IsMedia() // want `can have no parts`
}

func isPictureCounted(ctx context.Context, g *genkit.Genkit) bool {
	resp, err := genkit.Generate(ctx, g)
	return err == nil && len(resp.Message.Content) > 0 && resp.Message.Content[0].IsMedia()
}

func opening(resp *ai.ModelResponse) string {
	return resp.Message.Content[0].Text // want `the answer of genkit.Generate can have no parts`
}

func openingOfCounted(resp *ai.ModelResponse) string { return resp.Message.Content[0].Text }

func helpers(ctx context.Context, g *genkit.Genkit) {
	resp, err := genkit.Generate(ctx, g)
	if err != nil {
		return
	}
	fmt.Println(opening(resp), opening(resp))
	fmt.Println(reader.Opening(resp.Message)) // want `can have no parts`
	fmt.Println(reader.Parts(resp)[0].Text)   // want `can have no parts`
	fmt.Println(reader.Opening(ai.NewUserTextMessage("soup")))
	fmt.Println(reader.Opening(resp.Request.Messages[0]))
}

func helpersCounted(ctx context.Context, g *genkit.Genkit) {
	resp, err := genkit.Generate(ctx, g)
	if err != nil || len(resp.Message.Content) == 0 {
		return
	}
	fmt.Println(openingOfCounted(resp), reader.Opening(resp.Message), reader.Parts(resp)[0].Text)
	func() { fmt.Println(resp.Message.Content[0].Text) }()
}

func fromHelpers(ctx context.Context, g *genkit.Genkit) {
	if m, err := reader.Ask(ctx, g); err == nil {
		fmt.Println(m.Content[0].Text) // want `the answer of reader.Ask can have no parts`
	}
	if m, err := reader.Insist(ctx, g); err == nil {
		fmt.Println(m.Content[0].Text)
	}
}

func inStep(ctx context.Context, g *genkit.Genkit) string {
	resp, err := genkit.Run(ctx, "ask", func() (*ai.ModelResponse, error) { return genkit.Generate(ctx, g) })
	if err != nil {
		return ""
	}
	return resp.Message.Content[0].Text // want `can have no parts`
}

func streamed() []ai.GenerateOption {
	return []ai.GenerateOption{
		ai.WithStreaming(func(_ context.Context, chunk *ai.ModelResponseChunk) error {
			fmt.Print(chunk.Content[0].Text) // want `^a chunk can have no parts`
			return nil
		}),
		ai.WithStreaming(func(_ context.Context, chunk *ai.ModelResponseChunk) error {
			if len(chunk.Content) > 0 && chunk.Content[0].IsText() {
				fmt.Print(chunk.Content[0].Text)
			}
			return nil
		}),
	}
}

func iterated(ctx context.Context, g *genkit.Genkit) {
	for value, err := range genkit.GenerateStream(ctx, g) {
		if err != nil || value.Done {
			return
		}
		fmt.Print(value.Chunk.Content[0].Text) // want `^a streamed answer can have no parts`
	}
}

func iteratedCounted(ctx context.Context, g *genkit.Genkit) {
	for value, err := range genkit.GenerateStream(ctx, g) {
		if err != nil || value.Done || len(value.Chunk.Content) == 0 {
			return
		}
		fmt.Print(value.Chunk.Content[0].Text)
	}
}

func middleware(next ai.ModelFunc) ai.ModelFunc {
	return func(ctx context.Context, req *ai.ModelRequest, send ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		log.Print(req.Messages[0].Content[0].Text)
		resp, err := next(ctx, req, send)
		if err != nil {
			return nil, err
		}
		log.Print(resp.Message.Content[0].Text) // want `the answer of next can have no parts`
		return resp, nil
	}
}

func replaced(ctx context.Context, g *genkit.Genkit) string {
	resp, err := genkit.Generate(ctx, g)
	if err != nil {
		return ""
	}
	resp.Message = ai.NewModelTextMessage(resp.Text())
	return resp.Message.Content[0].Text
}
