package guess

import "strings"

// These judge a variable, a type or a constant, which has no body.

var (
	debugModes  = terms("debug debugging verbose development dev devmode")
	liveModes   = terms("production prod production-mode prod-mode production-env prod-env release-mode")
	negations   = terms("no not non disable disabled without")
	counters    = terms("attempt attempts retry retries retried try tries")
	codeNames   = terms("code status")
	httpErrors  = terms("api http")
	inputErrors = terms("validation invalid parse decode unmarshal bind")
	ownFaults   = terms("unreachable impossible not-implemented not-yet-implemented unimplemented todo simulated should-not-happen should-never")
	healthPaths = terms("health healthz healthcheck ready readyz readiness live livez liveness ping")
	keyNames    = terms("idempotency idempotent idempotence idempotencykey")

	credentials = terms(`api-key apikey password passwd passphrase secret secret-key secret-access-key private-key privatekey
		access-token auth-token bearer-token refresh-token api-token session-token bot-token`)
	authorizations = terms("authorization authorization-header auth-header")
	masks          = terms("mask masked redact redacted hash hashed")
	aboutOne       = terms("env missing has want")
	secrets        = terms("secret")
	tokens         = terms("token")
	passwords      = terms("password passwd passphrase")

	secretVariables = terms("key apikey secret token password passwd")
	publicKeys      = terms(`public-key publishable-key partition-key cache-key sort-key primary-key object-key routing-key
		idempotency-key config-key`)
	amounts       = terms("max min maximum minimum num per")
	secretHeaders = terms("authorization api-key apikey token")
)

// IsDebugMode reports whether a flag that is true, or the value of a setting, stands for a mode meant for developers.
func IsDebugMode(text string) bool { return split(text).has(debugModes) && !split(text).has(negations) }

// IsProductionMode is the opposite of [IsDebugMode].
func IsProductionMode(text string) bool {
	return split(text).endsWith(liveModes) && !split(text).has(negations)
}

// CountsAttempts reports whether an integer counts attempts.
func CountsAttempts(variable string) bool { return split(variable).has(counters) }

// IsID reports whether a variable holds an identifier that may be logged.
func IsID(variable string) bool {
	return split(variable).endsWith(terms("id")) && !split(variable).has(terms("session sess sid cookie auth token key secret"))
}

// IsHTTPCode reports whether an integer parameter holds an HTTP code.
func IsHTTPCode(parameter string) bool { return split(parameter).has(codeNames) }

// IsHTTPError reports whether an error type comes from an HTTP API.
func IsHTTPError(typeName string) bool { return split(typeName).startsWith(httpErrors) }

// IsInputError reports whether an error type describes faulty input.
func IsInputError(typeName string) bool { return split(typeName).has(inputErrors) }

// BlamesProgram reports whether an error's message says that the program is at fault, as "not implemented" does.
func BlamesProgram(message string) bool { return split(message).has(ownFaults) }

// IsHealthPath reports whether a piece of a URL ends in a health check, as "/v1/healthz" does.
func IsHealthPath(text string) bool {
	text, _, _ = strings.Cut(text, "?")
	text = strings.TrimSuffix(text, "/")
	slash := strings.LastIndex(text, "/")
	return slash >= 0 && !strings.Contains(text, " ") && split(text[slash:]).is(healthPaths)
}

// IsIdempotencyKey reports whether a header, field or option holds an idempotency key.
func IsIdempotencyKey(text string) bool { return split(text).has(keyNames) }

// IsCredential reports whether a string variable or field holds a credential.
func IsCredential(variable string) bool {
	words := split(variable)
	return (words.endsWith(credentials) || words.is(authorizations)) && !words.has(masks) && !words.startsWith(aboutOne) && !words.is(secrets)
}

// IsToken reports whether a name may be that of a credential, or of something else: a page's token, or a parser's.
func IsToken(variable string) bool { return split(variable).is(tokens) }

// IsPassword reports whether a credential is a password.
func IsPassword(credential string) bool { return split(credential).has(passwords) }

// IsSecretVariable reports whether an environment variable holds a credential.
func IsSecretVariable(variable string) bool {
	words := split(variable)
	return words.endsWith(secretVariables) && !words.endsWith(publicKeys) && !words.has(amounts) && !words.is(terms("key"))
}

// IsSecretHeader reports whether an HTTP header holds a credential.
func IsSecretHeader(header string) bool { return split(header).endsWith(secretHeaders) }

// HTTPCodeMembers are the usual names of a field or method that holds an HTTP code, the surest first.
var HTTPCodeMembers = []string{"StatusCode", "HTTPStatusCode", "HttpStatusCode", "HTTPStatus", "HTTPCode", "Status", "Code"}

// ResponseMembers are the usual names of the other parts of a response that an error keeps.
var ResponseMembers = []string{"Status", "Header", "Body", "Response"}
