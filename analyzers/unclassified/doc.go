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
// if the conditions around it depend on the flow's input alone. It reports:
//
//   - A provider's failure with no status: an HTTP response, an SDK's error, or the error of a gRPC, Connect or Google API client.
//   - A 429 or 503 that a flow gets over HTTP itself, and returns with no status. Its client gets 500, and does not learn to wait. This is latent if nothing serves the flow.
//   - A model's constant status that the provider's code contradicts, so that Retry repeats a 400 or gives up on a 503.
//   - errors.As for a type that the SDK never returns, such as *genai.APIError, which comes by value.
//   - A flow's rejection of its input, and a context provider's of a request, with no status or with INTERNAL. That includes a rejection in a served agent, and one in a helper that also does I/O.
//   - A look-up by the flow's input that misses in the same way: a comma-ok index of a map, or sql.ErrNoRows.
//   - Before v1.12, a core.NewPublicError that reaches genkit.Handler, which answers 500 whatever its status.
//   - A gRPC or Connect error that is made in a flow, a context provider or a model. Genkit does not read its code.
//   - A Genkit error that a gRPC or Connect handler returns as it is. The client gets Unknown and, but for Connect v2, the private text.
//
// If a caller would drop a provider's new status again, as with %v, the advice names that caller too.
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
// # Stays quiet
//
//   - For transport errors, and for errors that pass through a classifier such as compat_oai.WrapAPIError.
//   - For an error type whose Unwrap gives a status, and for SDK calls that make no request.
//   - For an RPC's failure whose code has been looked at.
//   - For other plain failures in flows, and for INTERNAL where the input asks for it, as in mode == "crash".
//   - For an error that says that the program is at fault, such as "unreachable" or "not implemented".
//   - For a rejection that a table, an As method or a helper with the error's address may classify, or that the program's own handler looks for.
//   - For a gRPC or Connect error in a flow that only an RPC handler runs.
//   - For a handler in a program with an interceptor that translates errors, unless its own server is seen to have none.
//   - In test files.
//
// # Fix
//
// Unsafe, since it changes the status. The error is built with your Genkit's constructor.
// The fix does not make the message public; that
// is for a person to decide.
//
// An HTTP failure gets the status of its code, and an SDK's error gets it from a helper. Genkit takes a 408 for UNKNOWN, which
// would end its retries, so the fix makes that DEADLINE_EXCEEDED. In a flow only a 429
// and a 503 get theirs: a provider's 401 or 404 is not the client's fault. An RPC's failure
// is classified under a test that it has a code, which leaves other errors as they are.
// A core.NewPublicError with no details becomes a core.NewError, unless the program looks at it.
// A handler's return and a call of errors.As have no fix.
package unclassified
