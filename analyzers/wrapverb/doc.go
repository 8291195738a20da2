// Package wrapverb reports an error that is turned into text while a new error is built, and so loses its status.
//
// # Why it matters
//
// Genkit finds an error's status by unwrapping it. Under %v, %s, %q or
// err.Error() there is nothing left to unwrap: a 404 becomes a 500, Retry
// repeats a request that cannot succeed, and Fallback does not fire.
//
// The check follows each error to where it came from. It reports those that are
// classified, that can be a cancellation or a deadline, or that could not be
// followed; the last two only in packages whose imports reach Genkit. In
// status.Errorf and status.PublicErrorf it reports any error that is not
// wrapped. If a helper outside Genkit's reach flattens a classified error, the
// finding is on the call of that helper.
//
// # Example
//
//	func summarize(ctx context.Context, g *genkit.Genkit, text string) (string, error) {
//		summary, err := genkit.GenerateText(ctx, g, ai.WithPrompt("Summarize: %s", text))
//		if err != nil {
//			return "", fmt.Errorf("summarize: %v", err)
//		}
//		return summary, nil
//	}
//
// # Instead
//
//	func summarize(ctx context.Context, g *genkit.Genkit, text string) (string, error) {
//		summary, err := genkit.GenerateText(ctx, g, ai.WithPrompt("Summarize: %s", text))
//		if err != nil {
//			return "", fmt.Errorf("summarize: %w", err)
//		}
//		return summary, nil
//	}
//
// # Stays quiet
//
//   - For errors that cannot carry a status, such as those of json.Unmarshal, and for one known to be nil.
//   - For an interface method whose implementations in its own package give no status, or whose interface mirrors an imported type such as *sql.DB.
//   - Before Genkit v1.12.0, for a cancellation that comes back from a call other than ctx.Err, of which the old handler makes nothing.
//   - For %T, logs, panics, and text that is stored as data.
//   - If the error is also kept by %w, WithCause or errors.Join, or is the last error of core.NewError.
//   - For "%w: %v", unless the flattened error is classified and the wrapped one is not.
//
// # Fix
//
// Safe: %v or %s becomes %w and .Error() goes, and errors.New of a concatenation
// becomes fmt.Errorf, if the message stays the same. Unsafe: the same for an
// error that is seen to be possibly nil, for a second %w, and for other verbs.
// A format in a named constant is never edited.
package wrapverb
