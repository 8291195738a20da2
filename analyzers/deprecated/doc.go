// Package deprecated reports the error API of Genkit's package core, which core/status replaces.
//
// # Example
//
//	func load(name string) error {
//		if _, err := os.Stat(name); err != nil {
//			return core.NewError(core.NOT_FOUND, "load %q: %v", name, err) // reported
//		}
//		return nil
//	}
//
// # Instead
//
//	func load(name string) error {
//		if _, err := os.Stat(name); err != nil {
//			return status.Errorf(status.ErrNotFound, "load %q: %w", name, err)
//		}
//		return nil
//	}
//
// # Why it matters
//
// Genkit v1.12 deprecated its old error API and removed part of it. Renaming by hand changes
// behaviour: `core.NewError` wraps its last error argument whatever the verb, and the message of
// `core.NewPublicError` is not a format.
//
// # Also reported
//
//   - A read of `Details["stack"]`, which Genkit's own errors no longer have. Call `Stack` instead.
//   - A write to `Details` that may panic, since that map now starts as nil.
//
// # Stays quiet when
//
// There is nothing to move to yet. Before v1.12 the check reports only the names that the upgrade
// removes, such as `core.SchemaValidationError`.
//
// The name only looks like Genkit's, as a `NewError` in your own package `core` does.
//
// # Fix
//
// The fix writes the new API, and adds `WithCause`, `WithDetails` or a nil check where the old
// behaviour needs it. Where there is no fix, as under a dot import of `core`, the finding says what
// to write.
//
// It is safe if no code can tell the difference. It is unsafe if, for example, the status may be
// OK, a public message may be empty, or other code reads `Details["stack"]` or a public error's
// text or type. The fix for `core.NewPublicError` is always unsafe under go vet and golangci-lint,
// which do not see the whole program.
package deprecated
