// Package sentinel reports a test or a construction of an error that compiles but cannot work, such
// as == with a sentinel.
//
// # Example
//
//	func isMissing(err error) bool {
//		return err == status.ErrNotFound // reported
//	}
//
// # Instead
//
//	func isMissing(err error) bool {
//		return errors.Is(err, status.ErrNotFound)
//	}
//
// # Example, before Genkit v1.12
//
//	func isMissing(err error) bool {
//		e, ok := err.(*core.GenkitError) // reported
//		return ok && e.Status == core.NOT_FOUND
//	}
//
// # Instead, before Genkit v1.12
//
//	func isMissing(err error) bool {
//		var e *core.GenkitError
//		return errors.As(err, &e) && e.Status == core.NOT_FOUND
//	}
//
// # Why it matters
//
// A classified error is not equal to its sentinel, and is usually wrapped by the time it is tested.
// `==`, `switch` and type assertions miss it, so the code for that case never runs.
//
// # Also reported
//
//   - `errors.Is` with swapped arguments, or with a target that is made on the spot.
//   - A test for a subtype after the test for its parent.
//   - A comparison with a status name that does not exist.
//   - `==` between a generate call's error and a context error, which plugins wrap.
//   - A test for `ai.ErrGenerationBlocked` after a plain `Generate`, which returns a refusal as a
//     response.
//   - A test for Genkit's, gRPC's or Connect's status on an error that can only come from another
//     of them.
//   - A test for a context error after a gRPC call, which returns its own code instead.
//   - Wrapping an error that is nil, or returning one wrapped with no check for nil.
//   - Returning a `status.Error` literal, which matches no sentinel.
//   - Returning a `*status.Error` that may be nil, such as `status.Convert(err)`, as an `error`. A
//     success then becomes a 500.
//
// # Stays quiet when
//
// The code does the unwrapping itself, in a loop over `errors.Unwrap`, or is an `Is` or `As`
// method.
//
// The test can succeed after all. It compares two sentinels, or the function tests for the status
// of both libraries. An example is
// `errors.Is(err, status.ErrNotFound) || grpcstatus.Code(err) == codes.NotFound`.
//
// The wrapped error cannot be nil, as in `fmt.Errorf("serve: %w", server.ListenAndServe())`.
//
// # Fix
//
// A comparison or a `switch` becomes `errors.Is`, and an assertion becomes `errors.As`, or
// `errors.AsType` from Go 1.26. Swapped arguments are put in order, and a missing check for nil is
// added. The fix is unsafe, since the test now matches more errors.
package sentinel
