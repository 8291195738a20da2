// Package unclassified reports an error that is returned with no status although its meaning is
// known, such as invalid input or a provider's rate limit.
//
// # Example
//
//	func defineGreeting(g *genkit.Genkit) {
//		genkit.DefineFlow(g, "greet", func(ctx context.Context, name string) (string, error) {
//			if name == "" {
//				return "", errors.New("name is required") // reported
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
// # Instead, before Genkit v1.12
//
//	func defineGreeting(g *genkit.Genkit) {
//		genkit.DefineFlow(g, "greet", func(ctx context.Context, name string) (string, error) {
//			if name == "" {
//				return "", core.NewError(core.INVALID_ARGUMENT, "name is required")
//			}
//			return "Hello, " + name, nil
//		})
//	}
//
// # Why it matters
//
// Genkit treats an error with no status as INTERNAL. A client gets a 500 for its own mistake, Retry
// repeats a provider's 400, and Fallback ignores its 429.
//
// # Also reported
//
//   - The same rejection with the status INTERNAL, or in a context provider or a served agent or
//     tool.
//   - A look-up by the flow's input, in a map or a database, that finds nothing and fails with no
//     status.
//   - A provider's HTTP, SDK or RPC failure that a model, embedder or retriever returns with no
//     status. In a flow, only a 429 or 503 from its own HTTP request counts.
//   - A model whose constant status makes Retry repeat a provider's 400, or give up on its 503.
//   - `errors.As` with a type that the SDK never returns, such as `*genai.APIError`, which comes by
//     value.
//   - A gRPC or Connect error that is returned to Genkit, or a Genkit error that an RPC handler
//     returns as it is. Neither reads the other's status.
//   - Before v1.12, a `core.NewPublicError` that reaches `genkit.Handler`, which answers it with
//     500.
//
// # Stays quiet when
//
// The failure is the server's, so 500 is right. It depends on more than the input, as a broken
// connection does, or it says so, as `errors.New("not implemented")` does.
//
// The error gets a status on its way out, from a helper such as `compat_oai.WrapAPIError`, an
// `Unwrap` method or an RPC interceptor.
//
// Genkit does not answer the client. Your own handler runs the flow and looks for that error, as in
// `errors.Is(err, ErrNoName)`.
//
// # Fix
//
// The fix gives the error the status that its meaning or its HTTP code calls for, but does not make
// its message public. That is unsafe, since the status changes. There is no fix for `errors.As`, or
// for the return of an RPC handler.
package unclassified
