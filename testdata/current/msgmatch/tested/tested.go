// Package tested has a test that passes an error with only a text. The fix keeps that text.
package tested

import (
	"context"
	"errors"
	"strings"

	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func isBusy(err error) bool {
	return strings.Contains(err.Error(), "429") // want `decides by the text`
}

func isLate(err error) bool {
	return strings.Contains(err.Error(), "deadline exceeded") // want `decides by the text`
}

func isDown(err error) bool {
	return strings.Contains(err.Error(), "503") // want `decides by the text`
}

func mayPass(ctx context.Context, g *genkit.Genkit) (bool, bool, bool) {
	_, err := genkit.Generate(ctx, g)
	return isBusy(err), isLate(err), isDown(err)
}

func textAfterItsStatus(ctx context.Context, g *genkit.Genkit) bool {
	_, err := genkit.Generate(ctx, g)
	return errors.Is(err, status.ErrUnavailable) || strings.Contains(err.Error(), "overloaded")
}

func textAfterAnotherStatus(ctx context.Context, g *genkit.Genkit) bool {
	_, err := genkit.Generate(ctx, g)
	return errors.Is(err, status.ErrInternal) || strings.Contains(err.Error(), "overloaded") // want `decides by the text`
}
