package main

import (
	"context"
	"errors"
	"strings"

	"github.com/firebase/genkit/go/genkit"
)

func showDecisions() {
	show("advises", genkit.Handler(genkit.DefineFlow(g, "advises", advises)))
	show("switches", genkit.Handler(genkit.DefineFlow(g, "switches", switches)))
	show("ownWords", genkit.Handler(genkit.DefineFlow(g, "ownWords", ownWords)))
}

func adviceFor(err error) string {
	text := strings.ToLower(err.Error())
	switch {
	case strings.Contains(text, "429") || strings.Contains(text, "rate limit"):
		return "wait"
	case strings.Contains(text, "503"):
		return "come back"
	}
	return "give up"
}

func advises(ctx context.Context, mood string) (string, error) {
	_, err := ask(ctx, mood)
	if err == nil {
		return "enjoy", nil
	}
	if strings.Contains(err.Error(), "connection reset") || strings.Contains(err.Error(), "bad request") {
		return "call us", nil
	}
	return adviceFor(err), nil
}

func switches(ctx context.Context, mood string) (string, error) {
	if _, err := ask(ctx, mood); err != nil {
		switch err.Error() {
		case "too many requests", "quota exceeded":
			return "wait", nil
		default:
			return "give up", nil
		}
	}
	return "enjoy", nil
}

var errOwnLimit = errors.New("our own rate limit")

func limited(ctx context.Context, mood string) (string, error) {
	if mood == "refusing" {
		return "", errOwnLimit
	}
	return ask(ctx, mood)
}

func ownWords(ctx context.Context, mood string) (string, error) {
	dish, err := limited(ctx, mood)
	if err != nil && strings.Contains(err.Error(), "rate limit") {
		return "wait", nil
	}
	return dish, err
}
