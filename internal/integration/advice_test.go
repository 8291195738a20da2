package integration

import (
	"testing"

	"github.com/statuslint/statuslint/internal/linttest"
)

// Each program has the finding whose advice its fixture expects, and prints which tests find a provider's 429.
func TestAdviceFindsWhatTheTextDid(t *testing.T) {
	linttest.Slow(t)
	s := in(t, copyOf(t, "current"))
	for program, want := range map[string]string{
		"sdk":        "errors.As: true, errors.Is: false\n",
		"text":       "errors.As: false, errors.Is: false\n",
		"classified": "errors.As: true, errors.Is: true\n",
	} {
		equal(t, "output of "+program, s.run(0, "go", "run", "./advice/"+program).stdout, want)
	}
}
