// Package deprecated reports the error names in Genkit's package core that core/status replaces, and migrates them.
//
// # Why it matters
//
// Genkit v1.12.0 deprecated its old error API and removed part of it. A plain
// rename changes behaviour: core.NewError wraps its last error argument whatever
// the verb, and the message of core.NewPublicError is not a format.
//
// The check also reports a read of Details["stack"]. Only core.NewError fills
// that entry, so Genkit's own errors no longer have it. Call Stack instead.
// Their Details start as nil, so it reports a write that may meet no map as well.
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
// Safe where the new code is shown to behave like the old. An error that may be
// nil, or that %w could print otherwise, keeps its verb and gains WithCause. One
// whose receivers write to its Details gains WithDetails, and a write that may meet
// a nil map gets a guard.
//
// The fix for core.NewPublicError is safe only if no receiver of that error reads
// its text, type, cause or JSON, joins it, or is unknown. Go vet and golangci-lint
// do not see all receivers, so there it is unsafe.
//
// Unsafe when a receiver may read Details["stack"] or show the map, when the status
// may be OK or made up, when a public message may be empty, when the wrapped error
// is known only at run time, and for the HTTPCode of an error that is not fresh
// from a constructor. Where there is no fix, the message gives the step to take.
// A dot import of core gets no fixes.
package deprecated
