// Package indirect replaces errors by way of a variable, a helper or a wider condition.
package indirect

import (
	"context"
	"errors"
	"log"
	"net/http"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

var g *genkit.Genkit

func failedOrEmpty(ctx context.Context, in string) (out string, fail error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
	if err != nil || text == "" {
		return "", status.Errorf(status.ErrInternal, "no answer") // want `this new error replaces the status`
	}
	return text, nil
}

func onlyEmpty(ctx context.Context, in string) (out string, fail error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
	if err == nil && text == "" {
		return "", status.Errorf(status.ErrInternal, "no answer")
	}
	return text, err
}

func assigned(ctx context.Context, in string) (out string, fail error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
	if err != nil {
		err = status.Errorf(status.ErrInternal, "no answer") // want `this new error replaces the status`
	}
	return text, err
}

func assignedForTheLog(ctx context.Context, in string) (out string, fail error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
	if err != nil {
		fail = status.Errorf(status.ErrInternal, "no answer")
		log.Print(fail)
	}
	return text, err
}

func internal() error { return status.Errorf(status.ErrInternal, "no answer") }

func byAHelper(ctx context.Context, in string) (out string, fail error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
	if err != nil {
		return "", internal() // want `this new error replaces the status`
	}
	return text, nil
}

func byAHelperOnceRecognised(ctx context.Context, in string) (out string, fail error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
	if errors.Is(err, ai.ErrModelNotFound) {
		return "", internal()
	}
	return text, err
}

func find(name string) error {
	if name == "" {
		return status.PublicErrorf(status.ErrNotFound, "no such name")
	}
	return nil
}

func findPrivately(name string) error {
	if name == "" {
		return status.Errorf(status.ErrNotFound, "no such name")
	}
	return nil
}

func publicOnesFirst(w http.ResponseWriter, r *http.Request) {
	if err := find(r.URL.Path); err != nil {
		if message, ok := status.PublicMessage(err); ok {
			http.Error(w, message, status.Of(err).HTTPCode())
			return
		}
		http.Error(w, "sorry", http.StatusInternalServerError)
	}
}

func publicOnesFirstInVain(w http.ResponseWriter, r *http.Request) {
	if err := findPrivately(r.URL.Path); err != nil {
		if message, ok := status.PublicMessage(err); ok {
			http.Error(w, message, status.Of(err).HTTPCode())
			return
		}
		http.Error(w, "sorry", http.StatusInternalServerError) // want `answers NOT_FOUND from findPrivately with a constant 500`
	}
}
