package outcome

import (
	"context"
	"log"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/ai/exp"
	"github.com/firebase/genkit/go/genkit"
)

type recipe struct{ Title string }

func (r recipe) byValue() string    { return r.Title }
func (r *recipe) byPointer() string { return r.Title }

func generate(ctx context.Context, g *genkit.Genkit) (*recipe, error) {
	r, _, err := genkit.GenerateData[recipe](ctx, g)
	if err != nil {
		return nil, err
	}
	return r, nil
}

func field(ctx context.Context, g *genkit.Genkit) (string, error) {
	r, _, err := genkit.GenerateData[recipe](ctx, g)
	if err != nil {
		return "", err
	}
	log.Print(r)
	title := r.Title // want `^the result of genkit.GenerateData is nil, with no error, .* this panics`
	return title + r.Title, nil
}

func star(ctx context.Context, g *genkit.Genkit) (recipe, error) {
	r, _, err := genkit.GenerateData[recipe](ctx, g)
	return *r, err // want `GenerateData is nil`
}

func methods(ctx context.Context, g *genkit.Genkit) string {
	a, _, _ := genkit.GenerateData[recipe](ctx, g)
	b, _, _ := genkit.GenerateData[recipe](ctx, g)
	return a.byValue() + // want `GenerateData is nil`
		b.byPointer() // want `GenerateData is nil`
}

func checkedInVain(ctx context.Context, g *genkit.Genkit) string {
	r, _ := generate(ctx, g)
	if r == nil {
		log.Print("no recipe")
	}
	return r.Title // want `the result of generate is nil`
}

func relatives(ctx context.Context, g *genkit.Genkit, prompt *ai.DataPrompt[string, *recipe]) string {
	for value := range genkit.GenerateDataStream[*recipe](ctx, g) {
		if value.Done {
			return value.Output.Title // want `GenerateDataStream is nil`
		}
	}
	r, _, _ := prompt.Execute(ctx, "soup")
	return r.Title // want `prompt.Execute is nil`
}

func agent(ctx context.Context, a *exp.Agent[recipe]) (string, error) {
	out, err := a.RunText(ctx, "soup")
	if err != nil {
		return "", err
	}
	return out.Message.Text(), nil // want `^Message of a.RunText is used and its Error and FinishReason are never read: a failed agent run`
}

func operation(ctx context.Context, g *genkit.Genkit) (string, error) {
	op, err := genkit.GenerateOperation(ctx, g)
	for err == nil && !op.Done {
		op, err = genkit.CheckModelOperation(ctx, g, op)
	}
	if err != nil {
		return "", err
	}
	return op.Output.Text(), nil // want `Output of .* is used and its Error is never read`
}

func step(ctx context.Context, g *genkit.Genkit) string {
	r, _ := genkit.Run(ctx, "ask", func() (*recipe, error) {
		r, _, err := genkit.GenerateData[recipe](ctx, g)
		return r, err
	})
	return r.Title // want `the result of genkit.GenerateData is nil`
}
