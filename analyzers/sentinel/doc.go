// Package sentinel reports status code that compiles and cannot work.
//
// # Why it matters
//
// A classified error is not its sentinel, and is usually wrapped by
// the time it is examined. The check reports:
//
//   - ==, != or switch on a sentinel, and a type assertion to Genkit's error, which both miss wrapped errors;
//   - errors.Is with its arguments swapped, or against a Subtype or an error made on the spot, which never matches;
//   - a test for a subtype after the test for its parent, which is never reached;
//   - a test for ai.ErrGenerationBlocked after a plain Generate, which returns a refusal as a response;
//   - a comparison with a status name that does not exist;
//   - == or switch with a context error on what a generate call returned, since plugins wrap it;
//   - wrapping an error that is proven nil, or returning one wrapped with no check for nil;
//   - a returned status.Error literal, which no sentinel matches;
//   - a *status.Error that may be nil, such as status.Convert(err) or a result's Error field, returned as error. The interface is then not nil, and a success becomes a 500.
//
// Genkit, gRPC and Connect do not read each other's errors. The check reports one library's
// test of an error that can only be another's, and a test for a context's error in a gRPC
// client's, unless the function asks both libraries.
//
// # Example
//
//	func isMissing(err error) bool {
//		return err == status.ErrNotFound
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
//		genkitErr, ok := err.(*core.GenkitError)
//		return ok && genkitErr.Status == core.NOT_FOUND
//	}
//
// # Instead, before Genkit v1.12
//
//	func isMissing(err error) bool {
//		var genkitErr *core.GenkitError
//		return errors.As(err, &genkitErr) && genkitErr.Status == core.NOT_FOUND
//	}
//
// # Stays quiet
//
//   - Inside Is and As methods, where errors.Is and errors.As do the unwrapping, and in a loop that unwraps.
//   - For a comparison of two sentinels.
//   - For wrapping what Err or ListenAndServe returns with no check for nil.
//   - For a status.Error literal that is decoded into.
//   - For ai.ErrGenerationBlocked when a tool, middleware or one of the program's models may raise it.
//
// # Fix
//
// Unsafe, since the test then matches more, and what it matches may pass for a success. A comparison
// or a switch becomes errors.Is, and swapped arguments are put in order. An assertion with two results or a type switch
// becomes errors.As, or errors.AsType from Go 1.26. An error that may be nil is wrapped only if it is not.
package sentinel
