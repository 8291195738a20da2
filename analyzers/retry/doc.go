// Package retry reports a retry that repeats what cannot succeed, does not wait, or changes its
// idempotency key.
//
// # Example
//
//	func ask(ctx context.Context, g *genkit.Genkit) (text string, err error) {
//		for attempt := range 3 {
//			text, err = genkit.GenerateText(ctx, g) // reported
//			if err == nil {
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
//			text, err = genkit.GenerateText(ctx, g)
//			if s := status.Of(err); s != status.ResourceExhausted && s != status.Unavailable {
//				break
//			}
//			time.Sleep(time.Second << attempt)
//		}
//		return text, err
//	}
//
// # Instead, before Genkit v1.12
//
//	func ask(ctx context.Context, g *genkit.Genkit) (text string, err error) {
//		for attempt := range 3 {
//			text, err = genkit.GenerateText(ctx, g)
//			var e *core.GenkitError
//			if !errors.As(err, &e) || e.Status != core.RESOURCE_EXHAUSTED && e.Status != core.UNAVAILABLE {
//				break
//			}
//			time.Sleep(time.Second << attempt)
//		}
//		return text, err
//	}
//
// # Why it matters
//
// A request that is invalid, unauthenticated, forbidden or not found fails the same way each time,
// and only costs time and quota. Retrying at once prolongs a rate limit or an outage. A new
// idempotency key lets paid work run twice.
//
// For a model, `middleware.Retry` does the retrying for you.
//
// # Also reported
//
//   - The same mistakes in a second call, a recursion, a helper, cenkalti/backoff, avast/retry-go,
//     sethvargo/go-retry or a function declared in the settings.
//   - A permanent status in the `Statuses` of `middleware.Retry`.
//   - A background operation or detached agent that is started again after a timeout, while the
//     first may still run.
//   - One idempotency key that is sent with a changing body.
//   - An HTTP 409 that is retried without reading the current state first.
//
// # Stays quiet when
//
// The next call is a different request. It has another item, model, prompt or key, as in
// `for _, model := range models`.
//
// Something in between may remove the cause. The code renews a token, puts the error into the next
// prompt, or asks a person.
//
// The loop polls until something is ready, as with `http.Get(base + "/healthz")`.
//
// The check cannot tell what is retried, as with a library's options in a struct field, or a gRPC
// error that has no Genkit status.
//
// # Fix
//
// The fix stops at a permanent failure, waits between attempts, or makes the key once. That is
// unsafe, since it changes what is sent. There is no fix for a library's wait, a failure that has
// only an HTTP code, a restarted operation or a changing body.
package retry
