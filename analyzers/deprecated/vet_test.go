package deprecated_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/analyzers/deprecated"
	"github.com/statuslint/statuslint/internal/linttest"
	"github.com/statuslint/statuslint/internal/load"
)

// Go vet applies all fixes at once and checks nothing.
func TestOneRunOfVetMigratesTheFixtures(t *testing.T) {
	linttest.Slow(t)
	c := linttest.Case{Module: "current", Patterns: []string{"./deprecated/..."}, Analyzer: deprecated.Analyzer}
	config := c.Copy(t)
	tool := filepath.Join(t.TempDir(), "statuslint.exe")
	linttest.Go(t, ".", "build", "-o", tool, "github.com/statuslint/statuslint/cmd/statuslint")
	linttest.Go(t, config.Dir, "vet", "-vettool="+tool, "-fix", "./deprecated/...")

	result, err := load.Run(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	for _, err := range result.Errors {
		t.Error(err)
	}
	for _, f := range result.Findings() {
		if f.Fix != nil && f.Fix.Safe && !strings.HasPrefix(f.Message, "core.NewPublicError") { // only the command migrates that
			t.Errorf("%s:%d: not fixed: %s", f.Span.File, f.Span.Line, f.Message)
		}
	}
}
