package analyzers_test

import (
	"testing"

	"github.com/statuslint/statuslint/analyzers/unclassified"
	"github.com/statuslint/statuslint/internal/linttest"
)

// TestRPC runs all checks together on gRPC, Connect and Google's clients, with the new API and the old.
func TestRPC(t *testing.T) {
	for _, module := range []string{"rpc", "rpclegacy"} {
		t.Run(module, func(t *testing.T) {
			linttest.Expect(t, run(t, module, "./..."))
			linttest.Fixes(t, linttest.Case{Module: module, Patterns: []string{"./..."}, Analyzer: unclassified.Analyzer})
		})
	}
}
