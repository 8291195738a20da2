package again

import (
	"context"
	"errors"
	"time"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

func countdown(ctx context.Context, g *genkit.Genkit, dish string, left int) (string, error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithPrompt(dish))
	if err != nil && left > 0 {
		return countdown(ctx, g, dish, left-1) // want `^this recursion tries genkit.GenerateText again after INVALID_ARGUMENT` `again at once`
	}
	return text, err
}

func shorter(ctx context.Context, g *genkit.Genkit, dish string, left int) (string, error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithPrompt(dish))
	if err != nil && left > 0 {
		return shorter(ctx, g, dish[:len(dish)/2], left-1)
	}
	return text, err
}

func nextModel(ctx context.Context, g *genkit.Genkit, models []string, i int) (string, error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithModelName(models[i]))
	if err != nil && i+1 < len(models) {
		return nextModel(ctx, g, models, i+1)
	}
	return text, err
}

func spareAtLast(ctx context.Context, g *genkit.Genkit, left int) (string, error) {
	model := "usual"
	if left == 0 {
		model = "spare"
	}
	text, err := genkit.GenerateText(ctx, g, ai.WithModelName(model))
	if err != nil && left > 0 {
		return spareAtLast(ctx, g, left-1)
	}
	return text, err
}

func (c *cook) waitsFirst(ctx context.Context, dish string, attempt int) (string, error) {
	if attempt > 3 {
		return "", errors.New("no luck")
	}
	time.Sleep(time.Duration(attempt) * time.Second)
	text, err := c.ask(ctx, dish)
	if err != nil {
		return c.waitsFirst(ctx, dish, attempt+1) // want `this recursion tries c.ask again after INVALID_ARGUMENT`
	}
	return text, nil
}

func (c *cook) onlyPassing(ctx context.Context, dish string, attempt int) (string, error) {
	if attempt > 3 {
		return "", errors.New("no luck")
	}
	time.Sleep(time.Duration(attempt) * time.Second)
	text, err := c.ask(ctx, dish)
	if mayPass(err) {
		return c.onlyPassing(ctx, dish, attempt+1)
	}
	return text, err
}

func (c *cook) cannedNext(ctx context.Context, dish string, canned bool) (string, error) {
	if canned {
		return "bread", nil
	}
	text, err := c.ask(ctx, dish)
	if err != nil {
		return c.cannedNext(ctx, dish, true)
	}
	return text, nil
}

func (c *cook) inLiteral(ctx context.Context, dish string) (string, error) {
	var try func(int) (string, error)
	try = func(left int) (string, error) {
		text, err := c.ask(ctx, dish)
		if err == nil || left == 0 {
			return text, err
		}
		time.Sleep(time.Second)
		return try(left - 1) // want `this recursion tries c.ask again after INVALID_ARGUMENT`
	}
	return try(2)
}
