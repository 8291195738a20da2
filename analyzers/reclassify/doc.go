// Package reclassify reports an error that already has a status and is given another.
//
// # Why it matters
//
// The outermost status wins. Wrapping a NOT_FOUND in an INTERNAL error
// answers 500 instead of 404, and makes Retry repeat the call. Even the same
// status does harm if the inner message was public, since the client then reads
// only "not found". Classify once, where the failure is understood, and add
// context with fmt.Errorf and %w.
//
// The check also reports:
//
//   - a bare sentinel put in front with "%w: %v", and a fresh status error that is returned in the place of a classified one;
//   - a wrapper, a helper with a callback or model middleware that relabels the classified failures of what it runs;
//   - the error of ctx.Err made INTERNAL, which answers 500 instead of 499 or 504 from Genkit v1.12.0;
//   - a 4xx status of the program's own that its handler answers with a constant 500, directly, through a helper or through gin, echo, fiber or huma.
//     That includes the status of an error type whose Unwrap or As computes it from a field: a status, an HTTP code or a kind.
//
// Over gRPC and Connect it reports a 4xx status of the program's own that is answered
// with Internal or Unknown. A provider's failure or a plain error may be answered so.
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
// # Example, before Genkit v1.12
//
//	func answer(ctx context.Context, g *genkit.Genkit, question string) (string, error) {
//		text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s", question))
//		if err != nil {
//			return "", core.NewError(core.INTERNAL, "answer: %v", err)
//		}
//		return text, nil
//	}
//
// # Instead, before Genkit v1.12
//
//	func answer(ctx context.Context, g *genkit.Genkit, question string) (string, error) {
//		text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s", question))
//		if err != nil {
//			return "", fmt.Errorf("answer: %w", err)
//		}
//		return text, nil
//	}
//
// # Stays quiet
//
//   - When a plain or unknown error, or a call that can be cancelled, is classified: that is the source doing its job.
//   - For a public message that quotes no error and has the old one attached by WithCause: that is a deliberate change at a boundary.
//   - When a status that Genkit or a provider has picked is answered with 500.
//   - For a translation of an error that errors.Is, errors.As, a status comparison or a predicate has recognised, or that status.Classified says has no status.
//   - For INVALID_ARGUMENT made status.ErrInvalidOutput, and NOT_FOUND made UNAUTHENTICATED or PERMISSION_DENIED, which say better who is at fault.
//   - For the 500 after a search in a table of errors.
//   - For status.Base(status.Of(err)), for narrowing to a subtype, and for a PublicErrorf that keeps the status.
//
// # Fix
//
// Unsafe, since it changes the status: the call becomes fmt.Errorf with %w, and a constant 500
// becomes the HTTP code of the error's status. A gRPC or Connect code has no fix.
package reclassify
