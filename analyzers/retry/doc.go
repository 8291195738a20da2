// Package retry reports a retry loop that repeats what cannot succeed, does not wait, or changes its idempotency key.
//
// # Why it matters
//
// A request that was refused as invalid, unauthenticated, forbidden or not found
// fails the same way each time, so trying again only costs time and quota.
// Trying again at once after a rate limit or an outage prolongs it. A new
// idempotency key on each attempt lets paid work run twice.
//
// In a loop that repeats the same call after it failed, the check works out
// which statuses and HTTP codes reach the next attempt, through predicates and
// through helpers that take a func() error. It also reports a permanent status in
// the Statuses of middleware.Retry.
//
// # Example
//
//	func ask(ctx context.Context, g *genkit.Genkit) (text string, err error) {
//		for attempt := range 3 {
//			if text, err = genkit.GenerateText(ctx, g, ai.WithPrompt("Hello")); err == nil {
//				break
//			}
//			time.Sleep(time.Second << attempt)
//		}
//		return text, err
//	}
//
// # Instead
//
//	func ask(ctx context.Context, g *genkit.Genkit) (text string, err error) {
//		for attempt := range 3 {
//			text, err = genkit.GenerateText(ctx, g, ai.WithPrompt("Hello"))
//			if !errors.Is(err, status.ErrResourceExhausted) && !errors.Is(err, status.ErrUnavailable) {
//				break
//			}
//			time.Sleep(time.Second << attempt)
//		}
//		return text, err
//	}
//
// # Stays quiet
//
//   - For loops over different items or models, and for polling.
//   - For asking again after status.ErrInvalidOutput, and after a remedy such as renewing a token.
//   - When the wait is inside a helper, or the test for trying again cannot be followed.
//   - In test files.
//
// # Fix
//
// None. middleware.Retry does all of this for a model.
package retry
