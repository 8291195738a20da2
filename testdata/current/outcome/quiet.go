package outcome

import (
	"context"
	"errors"
	"log"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/ai/exp"
	"github.com/firebase/genkit/go/genkit"
)

func checked(ctx context.Context, g *genkit.Genkit) string {
	a, _, err := genkit.GenerateData[recipe](ctx, g)
	if err != nil || a == nil {
		return ""
	}
	b, _, _ := genkit.GenerateData[recipe](ctx, g)
	if b != nil && b.Title != "" {
		return b.Title
	}
	c, _, _ := genkit.GenerateData[recipe](ctx, g)
	if c == nil {
		c = &recipe{}
	}
	d, _, _ := genkit.GenerateData[recipe](ctx, g)
	if d == nil {
		log.Fatal("no recipe")
	}
	return a.Title + c.Title + d.Title
}

func require(r *recipe) error {
	if r == nil {
		return errors.New("no recipe")
	}
	return nil
}

func (r *recipe) title() string {
	if r == nil {
		return ""
	}
	return r.Title
}

func checkedInAHelper(ctx context.Context, g *genkit.Genkit) (string, error) {
	a, _, _ := genkit.GenerateData[recipe](ctx, g)
	if err := require(a); err != nil {
		return "", err
	}
	b, _, _ := genkit.GenerateData[recipe](ctx, g)
	return a.Title + b.title(), nil
}

type book struct {
	first *recipe
	last  *exp.AgentOutput[recipe]
}

func stored(ctx context.Context, g *genkit.Genkit, a *exp.Agent[recipe], b *book) string {
	b.first, _, _ = genkit.GenerateData[recipe](ctx, g)
	out, _ := a.RunText(ctx, "soup")
	b.last = out
	return out.Message.Text()
}

func notAPointer(ctx context.Context, prompt *ai.DataPrompt[string, recipe]) string {
	r, _, _ := prompt.Execute(ctx, "soup")
	return r.Title
}

func failed(out *exp.AgentOutput[recipe]) bool { return out.Error != nil }

func agentJudged(ctx context.Context, a *exp.Agent[recipe]) (string, *exp.AgentOutput[recipe]) {
	first, _ := a.RunText(ctx, "soup")
	second, _ := a.RunText(ctx, "salad")
	third, _ := a.RunText(ctx, "pie")
	fourth, _ := a.RunText(ctx, "tea")
	if first.Error != nil || failed(second) {
		return "", fourth
	}
	return first.Message.Text() + second.Message.Text() + third.Message.Text(), third
}

func operationJudged(ctx context.Context, g *genkit.Genkit) (string, error) {
	op, err := genkit.GenerateOperation(ctx, g)
	for err == nil && !op.Done {
		if op, err = genkit.CheckModelOperation(ctx, g, op); err == nil {
			err = op.Error
		}
	}
	if err != nil {
		return "", err
	}
	return op.Output.Text(), nil
}

func finishReasonUnread(ctx context.Context, g *genkit.Genkit) string {
	resp, _ := genkit.Generate(ctx, g)
	return resp.Text()
}
