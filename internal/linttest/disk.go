package linttest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/statuslint/statuslint/internal/fix"
	"github.com/statuslint/statuslint/internal/gocmd"
	"github.com/statuslint/statuslint/internal/load"
)

// Copy is [Case.Config] for a copy of the module, which the test may change.
func (c Case) Copy(t testing.TB) load.Config {
	t.Helper()
	config, dir := c.Config(t), t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(config.Dir)); err != nil {
		t.Fatal(err)
	}
	config.Dir = dir
	return config
}

// Write writes a file, and makes its folder.
func Write(t testing.TB, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

// Apply writes fixes to disk, none of which may be dropped. It returns the analysis of the result.
func Apply(t testing.TB, opts fix.Options) *load.Result {
	t.Helper()
	outcome := plan(t, opts)
	if err := outcome.Write(t.Context()); err != nil {
		t.Fatal(err)
	}
	return outcome.Result
}

// Go returns the standard output of a go command that must succeed.
func Go(t testing.TB, dir string, args ...string) string {
	t.Helper()
	stdout, _, err := gocmd.Run(t.Context(), dir, args...)
	if err != nil {
		t.Fatal(err)
	}
	return string(stdout)
}
