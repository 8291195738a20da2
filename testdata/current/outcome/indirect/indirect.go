// Package indirect tests a result for nil by way of a copy or a closure.
package indirect

import (
	"context"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

var g *genkit.Genkit

type Dish struct{ Name string }

var special *Dish

func byCopy(ctx context.Context) (string, error) {
	dish, _, err := genkit.GenerateData[Dish](ctx, g, ai.WithPrompt("A dish"))
	if err != nil {
		return "", err
	}
	same := dish
	if same == nil {
		return "none", nil
	}
	return dish.Name, nil
}

func byCopyOfAnother(ctx context.Context) (string, error) {
	dish, _, err := genkit.GenerateData[Dish](ctx, g, ai.WithPrompt("A dish"))
	if err != nil {
		return "", err
	}
	same := special
	if same == nil {
		return "none", nil
	}
	return dish.Name, nil // want `is nil, with no error`
}

func byClosure(ctx context.Context) (string, error) {
	dish, _, err := genkit.GenerateData[Dish](ctx, g, ai.WithPrompt("A dish"))
	if err != nil {
		return "", err
	}
	isMissing := func() bool { return dish == nil }
	if isMissing() {
		return "none", nil
	}
	return dish.Name, nil
}

func byClosureOfAnother(ctx context.Context) (string, error) {
	dish, _, err := genkit.GenerateData[Dish](ctx, g, ai.WithPrompt("A dish"))
	if err != nil {
		return "", err
	}
	isMissing := func() bool { return special == nil }
	if isMissing() {
		return "none", nil
	}
	return dish.Name, nil // want `is nil, with no error`
}
