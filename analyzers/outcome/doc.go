// Package outcome reports a result that is used unchecked although it can be nil, empty or failed,
// even when the error is nil.
//
// # Example
//
//	type Recipe struct{ Title string }
//
//	func title(ctx context.Context, g *genkit.Genkit) (string, error) {
//		recipe, _, err := genkit.GenerateData[Recipe](ctx, g, ai.WithPrompt("A soup"))
//		if err != nil {
//			return "", err
//		}
//		return recipe.Title, nil // reported
//	}
//
// # Instead
//
//	type Recipe struct{ Title string }
//
//	func title(ctx context.Context, g *genkit.Genkit) (string, error) {
//		recipe, resp, err := genkit.GenerateData[Recipe](ctx, g, ai.WithPrompt("A soup"))
//		if err != nil {
//			return "", err
//		}
//		if recipe == nil {
//			return "", fmt.Errorf("no recipe: finished with %q", resp.FinishReason)
//		}
//		return recipe.Title, nil
//	}
//
// # Why it matters
//
// `GenerateData` returns a nil result and a nil error if the model stops early, asks for a tool or
// is interrupted, so the example panics. Typed prompts and data streams do the same. With an older
// Genkit that does not yet do this, the finding is latent.
//
// # Also reported
//
//   - Reading a field of the response after `Generate`, `Embed` or `Retrieve` has failed. The
//     response can then be nil.
//   - Using the result of an agent, a detached task or a background operation without checking its
//     `Error` field, which is where it reports failure.
//   - `Content[0]` of a model's answer or chunk, with no check of the length. A blocked answer can
//     have no parts.
//   - A model that always reports `FinishReasonStop`, and never reads its provider's finish reason.
//   - A model or an embedder that uses the body of an HTTP response and never reads its code. A 429
//     then looks like an empty answer.
//
// # Stays quiet when
//
// The result is checked indirectly: in a helper, through a flag, or by a test such as
// `resp.Text() != ""`.
//
// The result is left for other code to check, as in `return recipe, nil`.
//
// The use cannot panic. `resp.Text()` accepts a nil response, and a message that you have built has
// the parts that you gave it.
//
// # Fix
//
// The fix adds a check that returns an error, or skips an empty chunk. That is unsafe, since the
// function can now fail. A constant finish reason and an unread HTTP code have no fix.
package outcome
