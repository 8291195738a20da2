// Package dropped reports a failure that is not passed on, and so passes for a success or loses its status.
//
// # Why it matters
//
// A failure that becomes nil passes for a success, and one that becomes a new
// plain error has lost its status: a 429 is answered with 200 or 500. The check reports:
//
//   - an error with a status, known to be there, in whose place the function returns nil and no result, a new plain error, or a variable that is nil, such as a shadowed one;
//   - a failure that is logged or ignored, after which a client, a flow's caller or a model gets the result that it left empty. So is a loop in which every item may fail. In a flow or a tool, the failure of a database or another server counts too, and that of decoding an answer;
//   - such a failure in a call that is made for its effect, such as indexing or saving, if that is all the work of a flow or a tool;
//   - a 4xx status of the program's own that is logged and replaced by a plain error;
//   - a retry loop that gives up with an error of its own;
//   - a deferred assignment that overwrites the error result whatever it is, or a failure with the result of a clean-up;
//   - a stream that breaks off and is returned as complete: the error of a Genkit stream, or the Err of a scanner or an SDK's stream in a model. Logging it does not help the client;
//   - rows.Err unread for the result of a tool or a flow, and a client of a streaming genkit.Handler that does not decode its error event;
//   - an HTTP code that is set after the header has been sent;
//   - a flow or model that answers the end of its context with success or a new plain error;
//   - the error of genkit.HandlerFunc discarded or only logged, which sends an empty 200.
//
// # Example
//
//	func save(ctx context.Context, g *genkit.Genkit, f *os.File) (err error) {
//		defer func() { err = f.Close() }()
//		text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("A poem"))
//		if err != nil {
//			return err
//		}
//		_, err = f.WriteString(text)
//		return err
//	}
//
// # Instead
//
//	func save(ctx context.Context, g *genkit.Genkit, f *os.File) (err error) {
//		defer func() { err = errors.Join(err, f.Close()) }()
//		text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("A poem"))
//		if err != nil {
//			return err
//		}
//		_, err = f.WriteString(text)
//		return err
//	}
//
// # Stays quiet
//
//   - For an error that is recognised, stored or handed to other code, and a provider's failure that is logged and then replaced.
//   - When the function returns a default, tries another way or asks whether the result is empty, and for a side job whose result the answer does not hold.
//   - For an extra, such as a title, in an answer that also holds what another call has fetched, and for a result that is only saved.
//   - For a stream that sends an error event.
//   - For a look-up that can only fail with NOT_FOUND, if a flag tells the caller, if absence is the one success, or if another check gives the same answer, as in a login.
//   - For the return after a loop whose last attempt returns the error itself.
//   - For a stream whose result is marked as cut short, or checked for completeness after the loop.
//   - For a worker that stops when its context ends, and a flow that returns what it has when a timeout of its own is up.
//   - For an error that is flattened or given another status, which wrapverb and reclassify report.
//   - In test files.
//
// # Fix
//
// Unsafe, since the function then fails: it returns the error, wrapped. A loop that skips failures
// returns the last if no pass has succeeded, and a deferred assignment joins both errors.
//
// There is no fix in a function that returns no error, nor for a sentinel that its package compares with ==,
// a late HTTP code, an unread event or genkit.HandlerFunc.
package dropped
