package deprecated_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/statuslint/statuslint/analyzers/deprecated"
	"github.com/statuslint/statuslint/internal/linttest"
	"github.com/statuslint/statuslint/internal/load"
)

// Go vet applies all fixes at once and checks nothing, and it keeps a dot
// import that they leave unused.
func TestOneRunOfVetMigratesTheFixtures(t *testing.T) {
	c := linttest.Case{Module: "current", Patterns: []string{"./deprecated/..."}, Analyzer: deprecated.Analyzer}
	config := c.Config(t)
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(config.Dir)); err != nil {
		t.Fatal(err)
	}
	config.Dir = dir

	tool := filepath.Join(t.TempDir(), "statuslint.exe")
	goCommand(t, ".", "build", "-o", tool, "github.com/statuslint/statuslint/cmd/statuslint")
	goCommand(t, dir, "vet", "-vettool="+tool, "-fix", "./deprecated/...")

	result, err := load.Run(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	for _, err := range result.Errors {
		t.Error(err)
	}
	for _, f := range result.Findings() {
		if f.Fix != nil && f.Fix.Safe {
			t.Errorf("%s:%d: not fixed: %s", f.Span.File, f.Span.Line, f.Message)
		}
	}
}

// goCommand returns the standard output of a go command that must succeed.
func goCommand(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Stderr = dir, t.Output()
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v", cmd, err)
	}
	return string(output)
}
