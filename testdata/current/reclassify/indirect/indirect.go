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

func cached(key string) (string, error) {
	if key == "" {
		return "", status.Errorf(status.ErrNotFound, "not cached")
	}
	return key, nil
}

func rejectedAfterAMiss(ctx context.Context, in string) (out string, fail error) {
	if text, err := cached(in); err == nil && text != "" {
		return text, nil
	}
	if in != "poem" {
		return "", status.Errorf(status.ErrInvalidArgument, "only poems")
	}
	return genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
}

func rejectedForAMiss(ctx context.Context, in string) (out string, fail error) {
	if text, err := cached(in); err == nil && text != "" {
		return text, nil
	}
	return "", status.Errorf(status.ErrInvalidArgument, "only poems") // want `replaces NOT_FOUND from cached`
}

func assignedAsADefault(ctx context.Context, in string) (out string, fail error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
	if err != nil || text == "" {
		fail = status.Errorf(status.ErrInternal, "no answer")
		if err != nil {
			fail = err
		}
	}
	return text, fail
}

func busy() *status.Error { return status.PublicErrorf(status.ErrUnavailable, "try later") }

func byAHelperWithItsCause(ctx context.Context, in string) (out string, fail error) {
	text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s", in))
	if err != nil {
		e := busy()
		e.WithCause(err)
		return "", e
	}
	return text, nil
}
