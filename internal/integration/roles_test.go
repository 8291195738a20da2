package integration

import (
	"strings"
	"testing"
)

func TestGolangciReadsRoles(t *testing.T) {
	need(t, "STATUSLINT_TEST_GOLANGCI")
	s := in(t, copyOf(t, "retries"))
	s.configure("{}")
	equal(t, "findings without roles", len(s.golangciFindings("./declared")), 0)

	const kit = "example.com/retries/declared/kit."
	s.configure("{roles: [{function: " + kit + "Again, role: retries}, {function: " + kit + "Socket.Reply, role: sends, argument: 1}, " +
		"{function: " + kit + "Coded, role: wraps}, {function: " + kit + "AgainIff, role: retries}]}")
	findings := s.golangciFindings("./declared")
	equal(t, "findings", len(findings), 4)
	for _, part := range []string{"retry: kit.Again tries ask again", "leak: ", "wrapverb: ", `did you mean "` + kit + `AgainIf"?`} {
		contains(t, "findings", strings.Join(findings, "\n"), part)
	}
}
