// Package msgmatch reports code that decides what to do by matching an error's text.
//
// # Example
//
//	func isBusy(ctx context.Context, g *genkit.Genkit) bool {
//		_, err := genkit.Generate(ctx, g, ai.WithPrompt("ping"))
//		return err != nil && strings.Contains(err.Error(), "rate limit") // reported
//	}
//
// # Instead
//
//	func isBusy(ctx context.Context, g *genkit.Genkit) bool {
//		_, err := genkit.Generate(ctx, g, ai.WithPrompt("ping"))
//		return errors.Is(err, status.ErrResourceExhausted)
//	}
//
// # Instead, before Genkit v1.12
//
//	func isBusy(ctx context.Context, g *genkit.Genkit) bool {
//		_, err := genkit.Generate(ctx, g, ai.WithPrompt("ping"))
//		var e *core.GenkitError
//		return errors.As(err, &e) && e.Status == core.RESOURCE_EXHAUSTED
//	}
//
// # Why it matters
//
// A message can change with any release of Genkit or the provider, and can quote the user's input.
// A match on it then fails silently, or fires for the wrong failure.
//
// The finding names a test that works with your model's plugin. If the plugin passes on nothing but
// text, the finding is latent.
//
// # Also reported
//
//   - A match by `==`, `switch`, a regular expression or a map look-up, also in a helper or on the
//     `Message` field.
//   - A match on a context's error or on one from outside the program, if the text stands for a
//     status, as "429" does.
//
// # Stays quiet when
//
// The error has no status to test instead, as when a database's error is searched for "UNIQUE
// constraint failed".
//
// The match does not change how the failure is handled. It looks for punctuation, as in
// `strings.Contains(err.Error(), ": ")`, or only picks the wording of a wrapping error.
//
// The code has tested the status first, and only the text can tell more.
//
//	func isTooLong(ctx context.Context, g *genkit.Genkit) bool {
//		_, err := genkit.Generate(ctx, g, ai.WithPrompt("ping"))
//		return errors.Is(err, status.ErrInvalidArgument) &&
//			strings.Contains(err.Error(), "too many tokens")
//	}
//
// # Fix
//
// The fix tests the status that each text stands for, and keeps a text that stands for none. It is
// unsafe, since a status and a text never match quite the same errors.
//
// There is no fix for a regular expression or a table of phrases, if the model's plugin gives no
// status, or if two texts for one status lead to different code.
package msgmatch
