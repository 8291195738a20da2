// Package indirect reaches Genkit only through another package.
package indirect

import (
	"strings"

	"example.com/current/support/store"
)

func isGitLimited(err error) bool { return strings.Contains(err.Error(), "rate limit") }

func reserve() bool {
	return isGitLimited(store.Reserve(1)) // want `isGitLimited decides`
}
