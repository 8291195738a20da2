// Package leak reports internal error text that is sent to clients, and credentials in errors.
//
// # Example
//
//	func serve(g *genkit.Genkit, w http.ResponseWriter, r *http.Request) {
//		if _, err := genkit.Generate(r.Context(), g); err != nil {
//			http.Error(w, err.Error(), http.StatusInternalServerError) // reported
//		}
//	}
//
// # Instead
//
//	func serve(g *genkit.Genkit, w http.ResponseWriter, r *http.Request) {
//		if _, err := genkit.Generate(r.Context(), g); err != nil {
//			log.Printf("generate: %v", err)
//			message, _ := status.PublicMessage(err)
//			http.Error(w, message, status.Of(err).HTTPCode())
//		}
//	}
//
// # Instead, before Genkit v1.12
//
//	func serve(g *genkit.Genkit, w http.ResponseWriter, r *http.Request) {
//		if _, err := genkit.Generate(r.Context(), g); err != nil {
//			log.Printf("generate: %v", err)
//			http.Error(w, "internal error", http.StatusInternalServerError)
//		}
//	}
//
// # Why it matters
//
// A classified error's text can hold prompts, host names and a provider's answer. From v1.12
// `genkit.Handler` sends only public messages, and a handler of your own must do the same.
//
// # Also reported
//
//   - Such text on any other way to a client: JSON, a template, a web framework, a gRPC or Connect
//     error, a flow's result or stream, or a database column that is served later.
//   - Such text sent wherever the model's answers go too, such as a chat or a socket.
//   - A stack trace, a panic's value or a failed call's `FinishMessage` that is sent in these ways.
//   - The text of an error of unknown origin, in a 5xx response.
//   - A public message that quotes another error, a stack trace or a panic's value.
//   - An API key, a password or another credential in any error, also inside the URL that a
//     `*url.Error` prints.
//   - Before v1.12, `genkit.Handler` itself, if the error of a provider, a database or another
//     server can reach it.
//
// # Stays quiet when
//
// No client reads the text. It goes to a log, a terminal, an operator's alert or the model, as a
// tool's result does.
//
// The text is meant for the client. It is public, or about the client's input, as with a JSON
// decoder's error in a 400.
//
// The code chooses when to show it: in a debug mode, as under `if cfg.Debug`, only below HTTP 500,
// or for an error that `errors.Is` has picked out.
//
// The secret part is left out, as with `key[:4]` or a field tagged `json:"-"`.
//
// # Fix
//
// The fix logs the error and sends its public message, or a fixed one. The HTTP code and the shape
// of the body stay. A `*url.Error` loses its URL. The fix is unsafe, since the response changes.
//
// There is no fix for other credentials, if the text is taken in another file, if the error itself
// is encoded, or if a 4xx response also shows errors about the client's input. For
// `genkit.Handler`, run `statuslint upgrade`.
package leak
