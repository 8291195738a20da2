// Package ways rejects its input on several ways that meet. Each quiet flow stands beside a reported twin.
package ways

import (
	"context"
	"errors"
	"fmt"
	"os"

	"example.com/current/support/store"
	"github.com/firebase/genkit/go/genkit"
)

type order struct{ Dish, Size string }

func define(g *genkit.Genkit) {
	genkit.DefineFlow(g, "falls", func(_ context.Context, in order) (string, error) {
		switch in.Size {
		case "":
			fallthrough
		case "none":
			return "", errRefused // want `rejects its input`
		}
		return in.Dish, nil
	})
	genkit.DefineFlow(g, "nested", func(_ context.Context, in order) (string, error) {
		if in.Dish == "soup" {
			if in.Size == "small" {
				return in.Dish, nil
			}
		}
		return "", errRefused // want `rejects its input`
	})
	genkit.DefineFlow(g, "is not set up", func(_ context.Context, in order) (string, error) {
		if in.Dish == "soup" {
			if os.Getenv("SIZE") == "small" {
				return in.Dish, nil
			}
		}
		return "", errRefused
	})
	genkit.DefineFlow(g, "is not finished", func(_ context.Context, in order) (string, error) {
		switch in.Dish {
		case "stew":
			return "", errUnfinished
		case "gruel":
			return "", errRefused // want `rejects its input`
		}
		return in.Dish, nil
	})
	genkit.DefineFlow(g, "flattens a status", func(_ context.Context, dish string) (string, error) {
		if _, err := store.Find(dish); err != nil {
			return "", fmt.Errorf("find: %v", err)
		}
		return dish, nil
	})
}

var (
	errRefused    = errors.New("no such order")
	errUnfinished = errors.New("not implemented")
)
