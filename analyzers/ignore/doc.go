// Package ignore reports //statuslint:ignore directives that name no known check or give no reason.
//
// # Why it matters
//
// A directive with a misspelt check suppresses nothing, and one with no reason
// leaves the next reader to guess whether it is still needed. The placeholder
// that the editor's Ignore action writes is no reason.
//
// A directive covers its own line, or the statement or declaration below it.
// On any line of a call it also covers that call, but not the body of a function
// literal in it. One inside such a body, or inside a composite literal, does not
// reach the call around it.
//
// It may have a space after the slashes, stand in a /* block comment */, or
// follow another tool's comment, such as //nolint.
// One that has nothing to suppress is reported by the check that it names.
//
// # Example
//
//	func describe(err error) error {
//		//statuslint:ignore wrapverb
//		return fmt.Errorf("audit: %v", err)
//	}
//
// # Instead
//
//	func describe(ctx context.Context, g *genkit.Genkit) error {
//		_, err := genkit.Generate(ctx, g)
//		//statuslint:ignore wrapverb the provider's status must not reach our clients
//		return fmt.Errorf("audit: %v", err)
//	}
//
// # Fix
//
// None.
package ignore
