// Package sentinel reports status code that compiles and cannot work.
//
// # Why it matters
//
// An error made by status.Errorf is not its sentinel, and is usually wrapped by
// the time it is examined. The check reports:
//
//   - ==, != or switch on a sentinel, and a type assertion to *status.Error, which both miss wrapped errors;
//   - errors.Is with its arguments swapped, or against a Subtype or an error made on the spot, which never matches;
//   - a test for a subtype after the test for its parent, which is never reached;
//   - a returned status.Error literal, which no sentinel matches;
//   - a *status.Error that may be nil, such as status.Convert(err) or a result's Error field, returned as error. The interface is then not nil, and a success becomes a 500.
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
// # Stays quiet
//
//   - Inside Is and As methods, where errors.Is and errors.As do the unwrapping.
//   - For a comparison of two sentinels.
//
// # Fix
//
// Safe: ==, != and switch become errors.Is. Unsafe: swapped arguments are put in order.
package sentinel
