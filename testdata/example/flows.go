package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/bistro/menu"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

// An Order is what a guest asks for.
type Order struct {
	Dish     string `json:"dish"`
	Portions int    `json:"portions"`
}

// A Pairing is the wine for a dish.
type Pairing struct {
	Wine string `json:"wine"`
}

func defineFlows(g *genkit.Genkit) {
	genkit.DefineFlow(g, "describe", func(ctx context.Context, name string) (string, error) {
		dish, err := menu.Find(name)
		if err != nil {
			return "", fmt.Errorf("describe %s: %v", name, err)
		}
		return ask(ctx, g, "Describe "+dish.Name)
	})

	genkit.DefineFlow(g, "order", func(ctx context.Context, order Order) (string, error) {
		if order.Portions < 1 {
			return "", errors.New("order at least one portion")
		}
		dish, err := menu.Find(order.Dish)
		if err != nil {
			return "", fmt.Errorf("order: %w", err)
		}
		if err := menu.Take(dish, order.Portions); err != nil {
			return "", status.Errorf(status.ErrInternal, "order: %w", err)
		}
		return "coming up", nil
	})

	genkit.DefineFlow(g, "pair", func(ctx context.Context, name string) (string, error) {
		dish, err := menu.Find(name)
		if err == menu.ErrNoDish {
			return "the house wine", nil
		}
		if err != nil {
			return "", err
		}
		pairing, _, err := genkit.GenerateData[Pairing](ctx, g, ai.WithPrompt("A wine for %s", dish.Name), patiently())
		if err != nil {
			return "", err
		}
		return pairing.Wine, nil
	})

	genkit.DefineStreamingFlow(g, "special", func(ctx context.Context, day string, send func(context.Context, string) error) (string, error) {
		for value, err := range genkit.GenerateStream(ctx, g, ai.WithPrompt("The special for %s", day)) {
			if err != nil {
				break
			}
			if value.Done {
				return value.Response.Text(), nil
			}
			_ = send(ctx, value.Chunk.Text())
		}
		return "", nil
	})
}

// ask gives the model three chances.
func ask(ctx context.Context, g *genkit.Genkit, prompt string) (text string, err error) {
	for attempt := range 3 {
		text, err = genkit.GenerateText(ctx, g, ai.WithPrompt("%s", prompt))
		if err == nil {
			break
		}
		time.Sleep(10 * time.Millisecond << attempt)
	}
	return text, err
}
