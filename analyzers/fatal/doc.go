// Package fatal reports a failure that ends the program, or panics, while Genkit runs a request.
//
// # Why it matters
//
// log.Fatal and os.Exit end the server for every client, and run no deferred
// function. One bad input or one rate limit is then enough. Genkit does not recover
// from a panic in a flow or a model, so net/http cuts the client's connection.
// A tool runs in a goroutine of its own, where a panic ends the program too.
//
// The check reports such a call if an error or a failed HTTP response leads to it, in
// any function below a flow, a tool, a model, its middleware or another action.
// It follows helpers, and up to three calls of interfaces or callbacks, also into other packages. Of a helper
// such as must(err), the calls below an action are reported.
//
// # Example
//
//	func defineClock(g *genkit.Genkit) {
//		genkit.DefineTool(g, "clock", "Tells the time.", func(_ *ai.ToolContext, zone string) (string, error) {
//			place, err := time.LoadLocation(zone)
//			if err != nil {
//				log.Fatal(err)
//			}
//			return time.Now().In(place).String(), nil
//		})
//	}
//
// # Instead
//
//	func defineClock(g *genkit.Genkit) {
//		genkit.DefineTool(g, "clock", "Tells the time.", func(_ *ai.ToolContext, zone string) (string, error) {
//			place, err := time.LoadLocation(zone)
//			if err != nil {
//				return "", fmt.Errorf("time zone: %w", err)
//			}
//			return time.Now().In(place).String(), nil
//		})
//	}
//
// # Stays quiet
//
//   - In set-up code, which no action calls, or which sync.Once runs.
//   - For a broken invariant: a panic that no failure leads to, or an error from json.Marshal or from parsing a constant.
//   - For a panic that a function on the way recovers. Outside a tool, a handler or a framework's middleware that recovers is enough.
//   - In a command that has no clients, where the finding is latent.
//   - In test files.
//
// # Fix
//
// Unsafe, since the program then goes on: the function returns the error, wrapped, if it has an error result.
package fatal
