// Package reclassify reports an error that already has a status and is given another.
//
// # Why it matters
//
// The outermost status wins. Wrapping a NOT_FOUND in status.Errorf(status.ErrInternal, ...)
// answers 500 instead of 404, and makes Retry repeat the call. Even the same
// status does harm if the inner message was public, since the client then reads
// only "not found". Classify once, where the failure is understood, and add
// context with fmt.Errorf and %w.
//
// The check also reports a bare sentinel put in front with "%w: %v", and a fresh
// status error that is returned in the place of a classified one.
//
// # Example
//
//	func answer(ctx context.Context, g *genkit.Genkit, question string) (string, error) {
//		text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s", question))
//		if err != nil {
//			return "", status.Errorf(status.ErrInternal, "answer: %w", err)
//		}
//		return text, nil
//	}
//
// # Instead
//
//	func answer(ctx context.Context, g *genkit.Genkit, question string) (string, error) {
//		text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s", question))
//		if errors.Is(err, ai.ErrModelNotFound) {
//			return "", status.Errorf(status.ErrInternal, "misconfigured: %w", err)
//		}
//		if err != nil {
//			return "", fmt.Errorf("answer: %w", err)
//		}
//		return text, nil
//	}
//
// # Stays quiet
//
//   - When a plain, context or unknown error is classified: that is the source doing its job.
//   - For a translation of an error that errors.Is, errors.As, a status comparison or a predicate has recognised, or that status.Classified says has no status.
//   - For status.Base(status.Of(err)), for narrowing to a subtype, and for a PublicErrorf that keeps the status.
//
// # Fix
//
// Unsafe, since it changes the status: the call becomes fmt.Errorf with %w.
package reclassify
