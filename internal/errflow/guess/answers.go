package guess

import "strings"

// These judge a field, a getter or a key of a provider's answer.

var (
	finishReasons = terms("finish-reason stop-reason done-reason completion-reason")
	verdicts      = terms("error errors err error-code error-message code status status-code success ok")
)

// IsFinishReason reports whether a member tells why a model stopped.
func IsFinishReason(member string) bool {
	return strings.HasSuffix(member, "eason") && split(member).endsWith(finishReasons) // it is asked about every field
}

// IsVerdict reports whether a member tells whether the request has failed.
func IsVerdict(member string) bool { return split(member).is(verdicts) }
