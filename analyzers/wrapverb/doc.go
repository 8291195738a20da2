// Package wrapverb reports an error that is formatted into a new error as text, and so loses its
// status.
//
// # Example
//
//	func summarize(ctx context.Context, g *genkit.Genkit) (string, error) {
//		text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("Summarize"))
//		if err != nil {
//			return "", fmt.Errorf("summarize: %v", err) // reported
//		}
//		return text, nil
//	}
//
// # Instead
//
//	func summarize(ctx context.Context, g *genkit.Genkit) (string, error) {
//		text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("Summarize"))
//		if err != nil {
//			return "", fmt.Errorf("summarize: %w", err)
//		}
//		return text, nil
//	}
//
// # Why it matters
//
// Genkit finds an error's status by unwrapping it. After `%v`, `%s`, `%q` or `err.Error()` there is
// nothing to unwrap: a 404 becomes a 500, Retry repeats a request that cannot succeed, and Fallback
// does not fire.
//
// # Also reported
//
//   - The same mistake with a cancellation, a deadline or an error from outside the program, in a
//     package that depends on Genkit.
//   - The same mistake with a tool's interrupt. The generation then fails instead of pausing.
//   - A classified error inside an error type of your own that does not unwrap to it.
//   - Any error that `status.Errorf` or `status.PublicErrorf` formats without `%w`.
//
// # Stays quiet when
//
// There is no status to lose. The error comes from `json.Unmarshal`, say, or from an interface
// whose implementations return only plain errors.
//
// No new error is built, as in `log.Printf("%v", err)`.
//
// The new error keeps a status anyway. It also wraps the old one, as in
// `fmt.Errorf("%v: %w", err, err)`, or it wraps another classified error.
//
// Wrapping would bring back a secret that was removed from the text, as in
// `errors.New(strings.ReplaceAll(err.Error(), key, "***"))`.
//
// # Fix
//
// The fix wraps the error with `%w`, or adds an `Unwrap` method to your type. It never edits a
// format in a named constant.
//
// The `%w` is safe only if the text stays the same and it restores a cancellation or a constant
// status of your own. It is unsafe for a provider's status, since a provider's 401 is about your
// key and not the user's. It is also unsafe if the error may be nil, or if other code may test or
// join it. A new `Unwrap` method is always unsafe.
package wrapverb
