// Package fatal reports a failure that exits the program, or panics, while Genkit runs a request.
//
// # Example
//
//	func defineClock(g *genkit.Genkit) {
//		genkit.DefineTool(g, "clock", "Tells the time.", func(_ *ai.ToolContext, zone string) (string, error) {
//			place, err := time.LoadLocation(zone)
//			if err != nil {
//				log.Fatal(err) // reported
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
// # Why it matters
//
// With `log.Fatal` or `os.Exit`, one bad input or rate limit stops the server for every client, and
// no deferred function runs. A panic in a tool does the same, since a tool runs in its own
// goroutine. A panic in a flow or a model cuts the client's connection.
//
// In a command that has no clients, the finding is latent.
//
// # Also reported
//
//   - An exit or a panic in any function that an action calls, also through a helper such as
//     `must(err)`.
//   - One that follows a failed HTTP response.
//
// # Stays quiet when
//
// The code is set-up, which no action calls or which `sync.Once` runs, such as `log.Fatal(err)` in
// `main`.
//
// Only a bug can get there, as with `panic("unreachable")` or an error from `json.Marshal`.
//
// A caller recovers from the panic. Middleware such as `gin.Recovery()` is enough, except for a
// tool.
//
// # Fix
//
// The function returns the error, wrapped, if it has an error result. That is unsafe, since the
// program now carries on.
package fatal
