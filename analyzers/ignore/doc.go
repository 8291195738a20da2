// Package ignore reports a //statuslint:ignore directive that names no known check or gives no
// reason.
//
// # Example
//
//	func audit(ctx context.Context, g *genkit.Genkit) error {
//		_, err := genkit.Generate(ctx, g)
//		//statuslint:ignore wrapverb // reported
//		return fmt.Errorf("audit: %v", err)
//	}
//
// # Instead
//
//	func audit(ctx context.Context, g *genkit.Genkit) error {
//		_, err := genkit.Generate(ctx, g)
//		//statuslint:ignore wrapverb the provider's status must not reach our clients
//		return fmt.Errorf("audit: %v", err)
//	}
//
// # Why it matters
//
// A misspelt check suppresses nothing. Without a reason, the next reader cannot tell whether the
// directive is still needed. The editor's placeholder, "TODO: say why", does not count as a reason.
//
// A directive that has nothing to suppress is reported too, by the check that it names.
//
// # What a directive covers
//
// Beside code it covers that line. On a line of its own it covers the statement or declaration
// below it.
//
// On any line of a call it also covers the call, but not the body of a function literal in it. A
// directive inside such a body, or inside a composite literal, does not cover the call around it.
//
// A directive may have a space after the slashes, stand in a `/* block comment */`, or follow
// another tool's comment, such as `//nolint`.
//
// # Fix
//
// There is none.
package ignore
