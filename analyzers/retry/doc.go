// Package retry reports a retry that repeats what cannot succeed, does not wait, or changes its idempotency key.
//
// # Why it matters
//
// A request that was refused as invalid, unauthenticated, forbidden or not found
// fails the same way each time, so trying again only costs time and quota.
// Trying again at once after a rate limit or an outage prolongs it. A new
// idempotency key on each attempt lets paid work run twice.
//
// Where the same call is repeated after it failed, by a loop, a second call or recursion, the check works out
// which statuses and HTTP codes reach the next attempt, through predicates and
// through helpers that take a func() error. It does the same for cenkalti/backoff,
// avast/retry-go, sethvargo/go-retry and the functions that the settings declare.
// It also reports:
//
//   - A permanent status in the Statuses of middleware.Retry.
//   - A background operation or detached agent that is started again after the attempt's own timeout. The first may still be running, and is paid for.
//   - One idempotency key sent with a body that changes, as by a timestamp. The server cannot take that for the same request.
//   - An HTTP 409 that is repeated with nothing read in between, and so meets the same conflict.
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
//	func ask(ctx context.Context, g *genkit.Genkit) (string, error) {
//		for attempt := 0; ; attempt++ {
//			text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("Hello"))
//			mayPass := errors.Is(err, status.ErrResourceExhausted) || errors.Is(err, status.ErrUnavailable)
//			if !mayPass || attempt == 2 {
//				return text, err
//			}
//			select {
//			case <-ctx.Done():
//				return "", ctx.Err()
//			case <-time.After(time.Second << attempt):
//			}
//		}
//	}
//
// # Instead, before Genkit v1.12
//
//	func ask(ctx context.Context, g *genkit.Genkit) (string, error) {
//		for attempt := 0; ; attempt++ {
//			text, err := genkit.GenerateText(ctx, g, ai.WithPrompt("Hello"))
//			var failure *core.GenkitError
//			mayPass := errors.As(err, &failure) && (failure.Status == core.RESOURCE_EXHAUSTED || failure.Status == core.UNAVAILABLE)
//			if !mayPass || attempt == 2 {
//				return text, err
//			}
//			select {
//			case <-ctx.Done():
//				return "", ctx.Err()
//			case <-time.After(time.Second << attempt):
//			}
//		}
//	}
//
// # Stays quiet
//
//   - For loops over different items or models, and for polling: a health check, a GET of a yes or a no, or waiting until a deadline for something to appear.
//   - For a second call with another model or another prompt, or after a call that may have mended the cause.
//   - For a timeout or a 409 that is followed by a look-up, or whose request has an idempotency key, and for the 409 of an SDK.
//   - For asking again after status.ErrInvalidOutput, and after a remedy such as renewing a token or putting the error into the next prompt.
//   - When the wait is inside a helper or an iterator, or the test for trying again or a library's options cannot be followed.
//   - For the failure of a gRPC, Connect or Google Cloud client that has been given no status.
//   - When a person is asked whether to try again.
//   - When a method changes its receiver between the attempts, as to go on to the next key.
//   - In test files.
//
// # Fix
//
// Unsafe, since it changes what is sent. The attempts end unless the failure has no status, or one that
// may pass or that the loop mends. They end by the loop's own way of giving up, if it has one.
// A further attempt waits, and longer each time if failures are counted. A key is made once, above the attempts.
//
// A failure that has only an HTTP code, a loop whose last attempt does what an early end would skip,
// a restarted operation and a body that changes have no fix.
//
// For a model, middleware.Retry does all of this.
package retry
