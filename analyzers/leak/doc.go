// Package leak reports error text that reaches someone it was not meant for.
//
// # Why it matters
//
// A classified error's message is for the program's keepers unless it was made
// public: it can hold prompts, hosts and a provider's answer. genkit.Handler
// withholds it, and a handler of your own must too. The check reports:
//
//   - such text written to an HTTP response, by http.Error, Fprintf, Write, a JSON encoder, gin, echo or fiber;
//   - status.PublicErrorf or core.NewPublicError formatting another error, whose text then becomes public;
//   - a credential formatted into any error: an Authorization header, an API key, a password, a secret from the environment.
//
// # Example
//
//	func serve(g *genkit.Genkit, w http.ResponseWriter, r *http.Request) {
//		text, err := genkit.GenerateText(r.Context(), g, ai.WithPrompt("Hello"))
//		if err != nil {
//			http.Error(w, err.Error(), http.StatusInternalServerError)
//			return
//		}
//		fmt.Fprintln(w, text)
//	}
//
// # Instead
//
//	func serve(g *genkit.Genkit, w http.ResponseWriter, r *http.Request) {
//		text, err := genkit.GenerateText(r.Context(), g, ai.WithPrompt("Hello"))
//		if err != nil {
//			message, _ := status.PublicMessage(err)
//			http.Error(w, message, status.Of(err).HTTPCode())
//			return
//		}
//		fmt.Fprintln(w, text)
//	}
//
// # Stays quiet
//
//   - For status.PublicMessage, logs and WithCause.
//   - For an error that is public, or that comes from parsing or validating input, such as a decode error in a 400.
//   - Under a condition that names a debug or development mode.
//   - For the length or a slice of a credential.
//   - In test files.
//
// # Fix
//
// Unsafe, since it changes the response: http.Error gets status.PublicMessage and status.Of(err).HTTPCode().
package leak
