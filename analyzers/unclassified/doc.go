// Package unclassified reports a failure with a known meaning that leaves without a status.
//
// # Why it matters
//
// Genkit takes an error with no status for INTERNAL. If a model, embedder or
// retriever returns its provider's HTTP failure that way, Retry repeats a 400,
// and Fallback ignores a 429. If a flow rejects its input that way, the client
// gets "500 internal" for its own mistake.
//
// The check follows the errors of the functions that are handed to Genkit,
// through their helpers. It knows an SDK by the shape of its error type: an
// integer field or method such as StatusCode. It takes an error for a rejection
// if the conditions around it depend on the flow's input alone.
//
// # Example
//
//	func defineGreeting(g *genkit.Genkit) {
//		genkit.DefineFlow(g, "greet", func(ctx context.Context, name string) (string, error) {
//			if name == "" {
//				return "", errors.New("name is required")
//			}
//			return "Hello, " + name, nil
//		})
//	}
//
// # Instead
//
//	func defineGreeting(g *genkit.Genkit) {
//		genkit.DefineFlow(g, "greet", func(ctx context.Context, name string) (string, error) {
//			if name == "" {
//				return "", status.PublicErrorf(status.ErrInvalidArgument, "name is required")
//			}
//			return "Hello, " + name, nil
//		})
//	}
//
// # Stays quiet
//
//   - For transport errors, and for errors that pass through a classifier such as compat_oai.WrapAPIError.
//   - For other plain failures in flows.
//   - In test files.
//
// # Fix
//
// Unsafe, since it changes the status: the error is built with status.Errorf and
// status.Base(status.FromHTTPCode(code)) or status.ErrInvalidArgument. The fix
// does not make the message public; that is for a person to decide.
package unclassified
