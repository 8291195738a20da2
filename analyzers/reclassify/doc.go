// Package reclassify reports an error that already has a status and is given another.
//
// # Example
//
//	func answer(ctx context.Context, g *genkit.Genkit) error {
//		if _, err := genkit.Generate(ctx, g); err != nil {
//			return status.Errorf(status.ErrInternal, "answer: %w", err) // reported
//		}
//		return nil
//	}
//
// # Example, before Genkit v1.12
//
//	func answer(ctx context.Context, g *genkit.Genkit) error {
//		if _, err := genkit.Generate(ctx, g); err != nil {
//			return core.NewError(core.INTERNAL, "answer: %v", err) // reported
//		}
//		return nil
//	}
//
// # Instead
//
//	func answer(ctx context.Context, g *genkit.Genkit) error {
//		if _, err := genkit.Generate(ctx, g); err != nil {
//			return fmt.Errorf("answer: %w", err)
//		}
//		return nil
//	}
//
// # Why it matters
//
// The outermost status wins. A NOT_FOUND inside an INTERNAL error is answered with 500, and Retry
// repeats the call. Even the same status does harm if it hides a public message. Classify an error
// once, where the failure is understood.
//
// # Also reported
//
//   - A new status error that is returned in place of a classified one, or a sentinel that is put
//     in front of it with `"%w: %v"`.
//   - A wrapper or middleware that gives one status to every failure of what it runs.
//   - `ctx.Err()` classified as INTERNAL, which turns a 499 or 504 into a 500 from Genkit v1.12.
//   - A 4xx status of your own that your handler answers with a constant 500, or with the gRPC or
//     Connect code Internal or Unknown.
//
// # Stays quiet when
//
// The error had no status before, as with one from `os.Open`.
//
// The status is not the client's business. Your handler may answer a provider's 401 with 500.
//
// The new status says better who is at fault, as when a session's NOT_FOUND becomes
// UNAUTHENTICATED.
//
// The change is deliberate. The code writes a public message of its own and attaches the error as
// the cause, or it first tests which error it has, or it passes on a model's 429 or 503 and replaces the rest.
//
//	func answer(ctx context.Context, g *genkit.Genkit) error {
//		_, err := genkit.Generate(ctx, g)
//		if errors.Is(err, ai.ErrModelNotFound) {
//			return status.Errorf(status.ErrInternal, "misconfigured: %w", err)
//		}
//		return err
//	}
//
// # Fix
//
// The call becomes `fmt.Errorf` with `%w`, and a constant 500 becomes the HTTP code of the error's
// status. That is unsafe, since the status changes. A gRPC or Connect code has no fix.
package reclassify
