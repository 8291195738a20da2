package sorted

import (
	"context"
	"errors"
	"fmt"

	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func afterQuota(ctx context.Context, g *genkit.Genkit) error {
	_, err := genkit.Generate(ctx, g)
	if err == nil || errors.Is(err, status.ErrResourceExhausted) {
		return err
	}
	return fmt.Errorf("answer: %v", err) // want `clients would get 500 for each status that is not tested for`
}
