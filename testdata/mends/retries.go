package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"time"

	"example.com/mends/again"
	"example.com/mends/chef"
	"github.com/firebase/genkit/go/genkit"
)

func showRetries() {
	show("inHelper", genkit.Handler(genkit.DefineFlow(g, "inHelper", func(ctx context.Context, mood string) (string, error) {
		return again.Thrice(func() (string, error) { return ask(ctx, mood) })
	})))
	show("atOnce", genkit.Handler(genkit.DefineFlow(g, "atOnce", atOnce)))
	show("secondCall", genkit.Handler(genkit.DefineFlow(g, "secondCall", secondCall)))
	show("fallsBack", genkit.Handler(genkit.DefineFlow(g, "fallsBack", fallsBack)))
	show("newKeys", http.HandlerFunc(newKeys))
}

func atOnce(ctx context.Context, mood string) (string, error) {
	for attempt := 1; attempt <= 2; attempt++ {
		dish, err := ask(ctx, mood)
		if err == nil {
			return dish, nil
		}
	}
	return "", errors.New("too many attempts")
}

func secondCall(ctx context.Context, mood string) (string, error) {
	dish, err := ask(ctx, mood)
	if err != nil {
		time.Sleep(time.Millisecond)
		dish, err = ask(ctx, mood)
	}
	return dish, err
}

func fallsBack(ctx context.Context, mood string) (string, error) {
	for range 3 {
		if dish, err := ask(ctx, mood); err == nil {
			return dish, nil
		}
		time.Sleep(time.Millisecond)
	}
	return "bread", nil
}

func newKeys(w http.ResponseWriter, r *http.Request) {
	for range 3 {
		post, _ := http.NewRequest("POST", chef.Provider.URL, nil)
		key := rand.Text()
		post.Header.Set("Mood", r.FormValue("mood"))
		post.Header.Set("Idempotency-Key", key)
		if resp, err := http.DefaultClient.Do(post); err == nil && resp.StatusCode < 500 {
			fmt.Fprint(w, "sent")
			return
		}
		time.Sleep(time.Millisecond)
	}
}
