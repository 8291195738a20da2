// Package deprecated reports the error names in Genkit's package core that core/status replaces, and migrates them.
//
// # Why it matters
//
// Genkit v1.12.0 deprecated its old error API and removed part of it. A plain
// rename changes behaviour: core.NewError wraps its last error argument whatever
// the verb, and the message of core.NewPublicError is not a format.
//
// Before v1.12.0 the check reports only the names that the upgrade removes.
//
// # Example
//
//	func load(name string) error {
//		if _, err := os.Stat(name); err != nil {
//			return core.NewError(core.NOT_FOUND, "load %q: %v", name, err)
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
// # Stays quiet
//
// On names that only look like Genkit's, and inside the two packages that
// declare the old and the new API. Tests are reported like any other code.
//
// # Fix
//
// Safe wherever the new code behaves like the old. An error that may be nil, or
// that has a verb other than %v or %s, keeps its verb and gains WithCause.
//
// The fix for core.NewPublicError is safe only when no package of the module
// names core.UserFacingError. Go vet and golangci-lint see one package at a time,
// so they do not apply it.
//
// Unsafe when the status is OK or made up, when a public message is empty, or
// when the wrapped error is known only at run time. Where there is no fix, the
// message gives the step to take.
package deprecated
