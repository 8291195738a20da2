// Package outcome reports a call that succeeded being taken for an execution that succeeded.
//
// # Why it matters
//
// GenerateData returns a nil result and a nil error when the model stops for an
// abnormal reason, asks for a tool or is interrupted, so using the result unchecked
// panics. So do a typed prompt and a data stream whose output is a pointer.
//
// A generate call that fails has a nil response: always before Genkit had partial
// responses, and since then if the request never started. Reading a field of it
// panics, under err != nil or after a failure that is only logged. So it is with Embed and Retrieve.
//
// An agent's run, a detached task and a background operation report failure in the
// result's Error field, beside a nil error. Code that uses the result and never reads
// Error, FinishReason or a task's Status takes a failed execution for a finished one.
//
// The check also reports:
//
//   - Content[0], another constant index or the last part of a model's message or chunk, with no check of the length. An answer that is blocked or cut short can have no parts, and so can a chunk, such as Ollama's last.
//   - A model that always reports FinishReasonStop, although its provider's answer has a field such as FinishReason or StopReason, which it never reads.
//   - A model or an embedder that uses the body of an HTTP response and never reads its code. A 429 then passes for an empty answer.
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
//		return recipe.Title, nil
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
// # Stays quiet
//
//   - For a result that is checked in a helper, returned, or stored for someone else.
//   - For the result of Flow.Run, since Genkit turns a flow's nil result into an error.
//   - After a test of a flag, a count or an error that is set under a test of the result for nil.
//   - For the partial response of a failure that errors.Is has recognised, and for methods that accept a nil response.
//   - For the parts of a request or of a message that the program has built, and after a test of the answer's text or finish reason.
//   - For an unread HTTP code if the body is asked for a field such as Error, or the package has an http.RoundTripper.
//   - In test files.
//
// # Fix
//
// Unsafe, since it adds a failure: a guard returns an error, or sets the call's error if the branch
// for that does more than return it. An empty chunk is skipped.
// A model's constant finish reason and its unread HTTP code have no fix.
package outcome
