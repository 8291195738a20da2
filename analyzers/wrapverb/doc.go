// Package wrapverb reports an error that is turned into text while a new error is built, and so loses its status.
//
// # Why it matters
//
// Genkit finds an error's status by unwrapping it. Under %v, %s, %q or
// err.Error() there is nothing left to unwrap: a 404 becomes a 500, Retry
// repeats a request that cannot succeed, and Fallback does not fire.
//
// The check follows each error to where it came from, also through interfaces,
// fields and callbacks. It reports those that are classified. In packages whose
// imports reach Genkit it also reports those that can be a cancellation or a
// deadline, or that come from outside the program; these are latent if no
// receiver would notice. In status.Errorf and status.PublicErrorf it reports any
// error that is not wrapped.
//
// A gRPC client's error holds no context error, so no cancellation is lost with it.
//
// It also reports a classified error that goes into an error type of your own
// with no Unwrap method, or only as text, and a tool's interrupt that is
// flattened, which makes the generation fail instead of pausing.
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
//   - For an interface method, a field or a callback behind which the program puts no status.
//   - For text in which a variable's value has been replaced, since wrapping would bring a secret back.
//   - For an error type whose package takes the error out again and returns it.
//   - Before Genkit v1.12.0, for a cancellation that comes back from a call other than ctx.Err, of which the old handler makes nothing.
//   - For a cancellation that a test of the error or of ctx.Err has excluded.
//   - For %T, logs, and text that is stored as data, or that comes back from a function with no error to wrap.
//   - For a panic, unless the error is classified and code that recovers may read its status.
//   - For an error type that is made in a handler or for an error that has been recognised, and for one with an HTTP code unless a receiver is shown to want the status.
//   - For core.NewError up to Genkit v1.4.0, where it cannot wrap.
//   - In test files, unless the option tests is on.
//   - If the error is also kept by %w, WithCause or errors.Join, or is the last error of core.NewError.
//   - For "%w: %v", unless the flattened error is classified and the wrapped one is not; and even then if it is a fallback's, tried after the wrapped one.
//
// # Fix
//
// The verb becomes %w and .Error() goes, and errors.New of a concatenation
// becomes fmt.Errorf. A list of errors goes through errors.Join.
// A format in a named constant is never edited. The fix is
// safe if all of this is shown, and otherwise unsafe:
//
//   - What comes back is a constant status that the program made, or a cancellation. A provider's never is: its 401 is about the server's key.
//   - The error is not nil, as under "if err != nil".
//   - No test has told the error apart, in either branch or in a caller. Code that has may mean to hide its status.
//   - If its message is public, that quotes no other error.
//   - The text stays the same: the verb is %v, or it is %s or .Error() and no error in reach has a Format method.
//   - The new error has no other %w, and no receiver joins it, since it could displace another's status.
//   - No receiver branches on what it holds, as with errors.Is, and none is unknown.
//
// An error type with one error field gets an Unwrap method, if its Error method is
// in the same file. That is unsafe, since it changes every error of the type.
package wrapverb
