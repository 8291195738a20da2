package linttest

import (
	"os"
	"testing"
)

// IsSlow reports whether the slow tests are on.
func IsSlow() bool { return os.Getenv("STATUSLINT_TEST_SLOW") != "" }

// Slow skips a test unless they are.
func Slow(t testing.TB) {
	t.Helper()
	if !IsSlow() {
		t.Skip("STATUSLINT_TEST_SLOW is not set; .ci/run sets it")
	}
}
