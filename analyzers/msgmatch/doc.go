// Package msgmatch reports a decision that is taken on an error's text.
//
// # Why it matters
//
// A message is written for people. It changes with the next release of Genkit
// or of the provider, and it can quote the user's own input, so a match on it
// breaks silently or fires on the wrong failure. A sentinel does neither.
//
// The check follows the text of Error(), fmt.Sprint(err) and the Message field
// through variables, ToLower, helpers and tables of phrases, into searches with
// strings, bytes and regexp, ==, switch and map look-ups. It always reports a
// classified error. It reports a context error, or one from outside the program,
// if the text stands for a status: a sentinel's label or message, a status name,
// an HTTP code, "rate limit" and the like.
//
// The finding names a test that works in this program. That is errors.Is with
// each sentinel that fits, or errors.As if a model's plugin passes on the error
// of its SDK with no status. If the plugin keeps only the text, or the code has
// tried those types already, nothing else can work yet, and the finding is latent.
//
// # Example
//
//	func isBusy(ctx context.Context, g *genkit.Genkit) bool {
//		_, err := genkit.Generate(ctx, g, ai.WithPrompt("ping"))
//		return err != nil && strings.Contains(err.Error(), "rate limit")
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
//		var genkitErr *core.GenkitError
//		return errors.As(err, &genkitErr) && genkitErr.Status == core.RESOURCE_EXHAUSTED
//	}
//
// # Stays quiet
//
//   - For errors that cannot carry a status.
//   - For foreign texts such as "UNIQUE constraint failed", and for a comparison with the empty string or with punctuation.
//   - For a match on an error that could not be followed, once errors.Is has been tried on it.
//   - For a parameter in a package that does not import Genkit itself; a call that passes it a classified error is reported.
//   - For a helper that searches any text for phrases of its own, unless over a fifth of them stand for a status.
//   - If the text only chooses the wording of an error that wraps the same cause either way.
//   - If the code has recognised the status already, and no sentinel tells more.
//   - Once a model's failure has been tested for a status, for a text that stands for that one or for none.
//   - In test files.
//
// # Fix
//
// Unsafe, since a status and a text never match quite the same errors. Each search of package strings,
// comparison or case becomes a test of the status that its text stands for. A text that stands for none stays.
// So does one, behind the new test, that a plain error of the program or of its tests has.
//
// There is no fix for a regular expression or a table of phrases, where a model's plugin gives no status,
// or where two texts of one status lead to different code.
package msgmatch
