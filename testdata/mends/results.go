package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"strings"

	"example.com/mends/chef"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/genkit"
)

func showResults() {
	genkit.DefineModel(g, "local/http", nil, chef.OverHTTP)
	show("named", genkit.Handler(genkit.DefineFlow(g, "named", named)))
	show("firstPart", genkit.Handler(genkit.DefineFlow(g, "firstPart", firstPart)))
	show("onlyLogs", genkit.Handler(genkit.DefineFlow(g, "onlyLogs", onlyLogs)))
	show("neverReads", genkit.Handler(genkit.DefineFlow(g, "neverReads", neverReads)))
	show("replaces", genkit.Handler(genkit.DefineFlow(g, "replaces", replaces)))
	show("skips", genkit.Handler(genkit.DefineFlow(g, "skips", skips)))
	show("relabels", genkit.Handler(genkit.DefineFlow(g, "relabels", relabels)))
	show("rejects", genkit.Handler(genkit.DefineFlow(g, "rejects", rejects)))
	show("showsKey", http.HandlerFunc(showsKey))
	for _, model := range []string{"sdk", "http"} {
		show(model, genkit.Handler(genkit.DefineFlow(g, model, func(ctx context.Context, mood string) (string, error) {
			return genkit.GenerateText(ctx, g, ai.WithModelName("local/"+model), ai.WithPrompt(mood))
		})))
	}
}

func firstPart(ctx context.Context, mood string) (string, error) {
	resp, err := genkit.Generate(ctx, g, ai.WithModelName("local/chef"), ai.WithPrompt(mood))
	if err != nil {
		return "", err
	}
	return resp.Message.Content[0].Text, nil
}

type card struct{ Dish string }

func onlyLogs(ctx context.Context, mood string) (card, error) {
	dish, err := ask(ctx, mood)
	if err != nil {
		log.Print(err) // it is rare
	}
	return card{Dish: dish}, nil
}

func neverReads(ctx context.Context, mood string) (string, error) {
	dish, _ := ask(ctx, mood)
	return dish, nil
}

func replaces(ctx context.Context, mood string) (string, error) {
	dish, err := ask(ctx, mood)
	if err != nil {
		return "", errors.New("no dish")
	}
	return dish, nil
}

func skips(ctx context.Context, mood string) ([]string, error) {
	dishes := []string{}
	for _, course := range []string{mood, "busy"} {
		dish, err := ask(ctx, course)
		if err != nil {
			log.Print(err)
			continue
		}
		dishes = append(dishes, dish)
	}
	return dishes, nil
}

func internal(err error) error { return core.NewError(core.INTERNAL, "kitchen: %v", err) }

func relabels(ctx context.Context, mood string) (string, error) {
	dish, err := ask(ctx, mood)
	if err != nil {
		return "", internal(err)
	}
	return dish, nil
}

func rejects(_ context.Context, mood string) (string, error) {
	if mood == "empty" {
		return "", errors.New("the order is empty")
	}
	return mood, nil
}

func stock(apiKey string) error {
	resp, err := http.Get("unknown://pantry?key=" + apiKey)
	if err != nil {
		return fmt.Errorf("stock: %w", err)
	}
	return resp.Body.Close()
}

func showsKey(w http.ResponseWriter, r *http.Request) {
	if r.FormValue("mood") != "fine" {
		log.Print(stock(strings.Clone(chef.Secret)))
	}
}

func named(ctx context.Context, mood string) (string, error) {
	dish, _, err := genkit.GenerateData[struct{ Name string }](ctx, g, ai.WithModelName("local/chef"), ai.WithPrompt(mood))
	if err != nil {
		return "", err
	}
	return dish.Name, nil
}
