// Package indirect reaches Genkit only through another package.
package indirect

import (
	"strings"

	"example.com/current/support/store"
)

func isGitLimited(err error) bool { return strings.Contains(err.Error(), "rate limit") } // want `^this decides by the text of INVALID_ARGUMENT from store\.Reserve`

func reserve() bool {
	return isGitLimited(store.Reserve(1)) // want `call: isGitLimited decides`
}
