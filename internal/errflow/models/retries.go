package models

// retryLibraries call a function until it succeeds. The last rows tell what else bears on a retry.
var retryLibraries = []library{
	{
		packages: "github.com/cenkalti/backoff/v4 github.com/cenkalti/backoff/v5 github.com/cenkalti/backoff/v6 github.com/cenkalti/backoff/v7",
		functions: []row{
			{"Retry RetryWithData RetryNotify RetryNotifyWith*", Retry, 0},
			{"Permanent", Wrap, StopsRetries},
			{"WithMaxTries", RetryAttempts, 0},
			{"WithMaxRetries", RetryRepeats, 0},
			{"WithMaxElapsedTime", RetryDeadline, 0},
			{"NewConstantBackOff", RetryInterval, 0},
			{"NewExponentialBackOff", RetryStrategy, 0},
			{"WithBackOff WithContext WithNotify", RetryOption, 0},
		},
		types: map[string]TypeRole{"PermanentError": FinalError, "ZeroBackOff": NoWait, "StopBackOff": NoRetry},
	},
	{packages: "github.com/cenkalti/backoff/v7", functions: []row{{"RetryAfter", Wait, 0}, {"LastError", Unwrap, 0}}},
	{
		// AttemptsForError and the throttles are left out, and so count as filters that cannot be followed.
		packages: "github.com/avast/retry-go github.com/avast/retry-go/v3 github.com/avast/retry-go/v4 github.com/avast/retry-go/v5",
		functions: []row{
			{"Do DoWithData Retrier.Do RetrierWithData.Do", Retry, TakesFilter},
			{"New NewWithData", NewRetrier, 0},
			{"Unrecoverable", Wrap, StopsRetries},
			{"RetryIf", RetryFilter, 0},
			{"Attempts", RetryAttempts, 0},
			{"Delay", RetryDelay, 0},
			{"FixedDelay", FixedDelay, 0},
			{"DelayType WithTimer", RetryStrategy, 0},
			{"Context LastErrorOnly MaxDelay MaxJitter OnRetry UntilSucceeded WrapContextErrorWithLastError", RetryOption, 0},
		},
	},
	{
		packages: "github.com/sethvargo/go-retry",
		functions: []row{
			{"Do DoValue Constant Exponential Fibonacci", Retry, NeedsInvitation | Unlimited},
			{"NewConstant NewExponential NewFibonacci", RetryStrategy, 0},
			{"RetryableError", Wrap, InvitesRetry},
			{"WithMaxRetries", RetryRepeats, 0},
			{"WithMaxDuration", RetryDeadline, 0},
			{"WithCappedDuration With*Jitter*", RetryOption, 0},
		},
	},

	{packages: "bytes strings io", functions: []row{{"NewReader NewBuffer* NopCloser", NoRole, Reads}}},
	{
		packages:  "context",
		functions: []row{{"WithTimeout* WithDeadline*", LimitTime, 0}},
		types:     map[string]TypeRole{"CancelFunc": CancelFunc, "CancelCauseFunc": CancelFunc},
	},
	{
		packages:  "genkit:ai genkit:ai/exp genkit:core genkit:genkit",
		functions: []row{{"GenerateOperation Background*.Start *.RunDetached", NoRole, StartsWork}},
	},
}
