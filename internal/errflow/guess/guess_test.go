package guess

import (
	"slices"
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"parseHTTPCode": "parse http code", "APIKey": "api key", "OPENAI_API_KEY": "openai api key", "X-Api-Key": "x api key",
		"oauth2Token": "oauth token", "ID": "id", "cléSecrète": "clé secrète", "": "", "__": "",
	} {
		if got := split(text); !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("split(%q) = %q, want %q", text, got, want)
		}
	}
}

// Most of the names that must not match hold the word as a part of another.
func TestGuesses(t *testing.T) {
	for _, c := range []struct {
		name    string
		guess   func(string) bool
		yes, no string
	}{
		{"IsParser", IsParser, "Parse ParseDate MustParse ShouldBindJSON DeepValidate UnmarshalYAML", "Parsec Binder Decoder Compare"},
		{"ReadsFile", ReadsFile, "ParseFile DecodeFiles", "ParseProfile"},
		{"IsLogger", IsLogger, "Log Errorf InfoContext RecordError Fatalf", "Login Information ReportResult Printer Tracer"},
		{"Exits", Exits, "Fatal Panicf FatalContext", "Fatalism Panicked"},
		{"Waits", Waits, "Sleep WaitN NextBackOff doBackoff", "Waiter Delayed Await"},
		{"IsSetup", IsSetup, "NewClient LoadDefaultConfig FindDefaultCredentials", "Newsletter Generate"},
		{"Writes", Writes, "Write WriteString Encode JSON", "Writer Rewrite EncodeToString"},
		{"Encodes", Encodes, "Encode JSON WriteJSON", "Write FromJSON"},
		{"WrapsWriter", WrapsWriter, "NewEncoder NewWriter", "NewWriterPool NewReader"},
		{"Probes", Probes, "ProbeServer ping", "Probed SendProbe Pinged"},
		{"Polls", Polls, "Ping PollOnce CheckHealth IsReady GetJobStatus", "Pollute Healthcare CheckGrammar StatusReport Already"},
		{"Draws", Draws, "Next ReadLine Recv Text PickModel", "Nextcloud Populate Ready Textual Reader"},
		{"IsDebugMode", IsDebugMode, "debug IsDev devMode development Verbose DEBUG", "device developer noDebug disableDebug debugger"},
		{"IsProductionMode", IsProductionMode, "production isProd ReleaseMode", "product nonProd release productionLine"},
		{"CountsAttempts", CountsAttempts, "attempt retryCount numTries", "retrieved entry page"},
		{"IsHTTPCode", IsHTTPCode, "code statusCode httpStatus", "encoded attempt"},
		{"IsHTTPError", IsHTTPError, "APIError HTTPError", "Apiary PgError"},
		{"IsInputError", IsInputError, "ValidationError InvalidName ParseError", "Invalidation StoreError"},
		{"IsHealthPath", IsHealthPath, "/healthz http://host/v1/ready/ /ping?x=1", "/shipping /live/scores health /healthcare"},
		{"IsIdempotencyKey", IsIdempotencyKey, "Idempotency-Key WithIdempotencyKey", "X-Request-Id"},
		{"IsCredential", IsCredential, "apiKey APIKey dbPassword clientSecret authorization accessToken", "secret maskedAPIKey envAPIKey passwordHash pageToken secretName"},
		{"IsSecretVariable", IsSecretVariable, "OPENAI_API_KEY DB_PASSWORD GH_TOKEN", "STRIPE_PUBLIC_KEY TURKEY KEY TOKEN_FILE MAX_OUTPUT_TOKEN"},
		{"IsSecretHeader", IsSecretHeader, "Authorization Proxy-Authorization X-Api-Key X-Auth-Token", "Content-Type X-Token-Count"},
	} {
		for want, names := range map[bool]string{true: c.yes, false: c.no} {
			for name := range strings.FieldsSeq(names) {
				if c.guess(name) != want {
					t.Errorf("%s(%q) = %t", c.name, name, !want)
				}
			}
		}
	}
	if IsHealthPath("see /live scores") || IsHealthPath("all the /health") {
		t.Error("a sentence passes for a path")
	}
}
