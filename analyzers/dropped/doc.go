// Package dropped reports a failure that is not passed on, so that it looks like a success or loses
// its status.
//
// # Example
//
//	func definePoem(g *genkit.Genkit) {
//		genkit.DefineFlow(g, "poem", func(ctx context.Context, topic string) (string, error) {
//			poem, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s", topic)) // reported
//			if err != nil {
//				log.Print(err)
//			}
//			return poem, nil
//		})
//	}
//
// # Instead
//
//	func definePoem(g *genkit.Genkit) {
//		genkit.DefineFlow(g, "poem", func(ctx context.Context, topic string) (string, error) {
//			poem, err := genkit.GenerateText(ctx, g, ai.WithPrompt("%s", topic))
//			if err != nil {
//				return "", fmt.Errorf("poem: %w", err)
//			}
//			return poem, nil
//		})
//	}
//
// # Why it matters
//
// The client gets a 200 with an empty answer, or a 500, where a 429 would have told it to wait.
//
// # Also reported
//
//   - The same mistake with the error of a database, another server or a decoder, in a flow or a
//     tool.
//   - A flow or a tool that succeeds although its only job, such as saving a record, has failed.
//   - A loop that skips failures and succeeds even if every item has failed.
//   - A classified error that is replaced by nil or a shadowed variable, or lost when a retry loop
//     gives up.
//   - One that is replaced by an unrelated plain error. Logging it first is enough for a provider's
//     failure, but not for a 4xx status of your own.
//   - A deferred assignment that overwrites the error, as in `defer func() { err = f.Close() }()`.
//   - A stream, a scanner or a query that breaks off, and whose partial result is returned as
//     complete. That includes a client of a streaming flow that ignores the error event.
//   - A flow or a model that returns success or an unrelated error when its context ends.
//   - An HTTP code that is set after the header was sent, and an error of `genkit.HandlerFunc` that
//     is never sent.
//
// # Stays quiet when
//
// The code handles the failure. It tests which error it has, stores it, tries another way, or has a
// default, as in `if err != nil { poem = "No poem today." }`.
//
// The caller is told in another way. A stream that breaks off sends an error event, or marks its
// result, as in `Answer{Text: text, Partial: true}`.
//
// The work was optional, such as a title for an answer that another call has fetched.
//
// The failure is an answer. A look-up that can only fail with NOT_FOUND may `return false, nil`,
// and a worker may stop when its context ends.
//
// # Fix
//
// The fix returns the error, wrapped. A loop returns its last error if no item has succeeded, and a
// deferred assignment joins both errors. That is unsafe, since the function now fails.
//
// There is no fix in a function that returns no error, for a late HTTP code, for an ignored error
// event, or for `genkit.HandlerFunc`.
package dropped
