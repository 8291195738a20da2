package msgmatch

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func onlyWording(ctx context.Context, g *genkit.Genkit) error {
	_, err := genkit.Generate(ctx, g)
	if strings.Contains(err.Error(), "overloaded") {
		log.Print("busy")
		return fmt.Errorf("busy: %w", err)
	} else if strings.Contains(err.Error(), "quota") {
		return fmt.Errorf("out of quota: %w", err)
	}
	return fmt.Errorf("generate: %w", err)
}

func anotherCause(ctx context.Context, g *genkit.Genkit) error {
	_, err := genkit.Generate(ctx, g)
	if strings.Contains(err.Error(), "overloaded") { // want `decides by the text`
		log.Print("busy")
		return fmt.Errorf("busy: %w", status.ErrUnavailable)
	}
	return fmt.Errorf("generate: %w", err)
}

func afterItsStatus(ctx context.Context, g *genkit.Genkit) bool {
	_, err := genkit.Generate(ctx, g)
	return status.Of(err) == status.Unavailable && strings.Contains(err.Error(), "overloaded")
}

func afterAnotherStatus(ctx context.Context, g *genkit.Genkit) bool {
	_, err := genkit.Generate(ctx, g)
	return status.Of(err) == status.Internal && strings.Contains(err.Error(), "overloaded") // want `decides by the text`
}

func hasAny(text string, words ...string) bool {
	for _, word := range words {
		if strings.Contains(text, word) {
			return true
		}
	}
	return false
}

func isSensitive(text string) bool {
	return hasAny(text, "sqlstate", "pq:", "jwt", "bearer", "forbidden")
}
func isRefusal(text string) bool { return hasAny(text, "sqlstate", "pq:", "jwt", "quota", "forbidden") }

func filters(ctx context.Context, g *genkit.Genkit) (bool, bool) {
	_, err := genkit.Generate(ctx, g)
	sensitive := isSensitive(err.Error())
	return sensitive, isRefusal(err.Error()) // want `isRefusal decides by the text`
}

func textAfterStatus(ctx context.Context, g *genkit.Genkit) bool {
	_, err := genkit.Generate(ctx, g)
	return errors.Is(err, status.ErrUnavailable) || strings.Contains(err.Error(), "connection reset")
}

func textBeforeStatus(ctx context.Context, g *genkit.Genkit) bool {
	_, err := genkit.Generate(ctx, g)
	return strings.Contains(err.Error(), "connection reset") || errors.Is(err, status.ErrUnavailable) // want `decides by the text`
}
