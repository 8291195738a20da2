package reclassify

import (
	"context"
	"errors"
	"fmt"

	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func passesOverload(ctx context.Context, g *genkit.Genkit) error {
	if _, err := genkit.Generate(ctx, g); err != nil {
		switch status.Of(err) {
		case status.ResourceExhausted, status.Unavailable:
			return fmt.Errorf("answer: %w", err)
		}
		return status.Errorf(status.ErrInternal, "answer: %w", err)
	}
	return nil
}

func passesQuota(ctx context.Context, g *genkit.Genkit) error {
	_, err := genkit.Generate(ctx, g)
	if err == nil || errors.Is(err, status.ErrResourceExhausted) {
		return err
	}
	return status.Errorf(status.ErrInternal, "answer: %w", err)
}

func passesBusy(ctx context.Context, g *genkit.Genkit) error {
	_, err := genkit.Generate(ctx, g)
	if err == nil || isBusy(err) {
		return err
	}
	return status.Errorf(status.ErrInternal, "no answer")
}

func passesCancellation(ctx context.Context, g *genkit.Genkit) error {
	_, err := genkit.Generate(ctx, g)
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return status.Errorf(status.ErrInternal, "answer: %w", err) // want `replaces the status from genkit.Generate with INTERNAL`
}
