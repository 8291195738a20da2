package linttest

import (
	"os"
	"path/filepath"
	"testing"
)

// failureCounter is a test that only counts its failures.
type failureCounter struct {
	testing.TB
	failures int
}

func (c *failureCounter) Errorf(string, ...any) { c.failures++ }

func TestGoldenFiles(t *testing.T) {
	if *update {
		t.Skip("-update turns the comparison off")
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "present"), []byte("fixed\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		golden, got string
		failures    int
	}{
		{"present", "fixed\n", 0},
		{"present", "fixed\r\n", 1},
		{"present", "original\n", 1}, // the fix is no longer offered
		{"absent", "original\n", 0},
		{"absent", "fixed\n", 1}, // a fix that nobody expected
	} {
		counter := &failureCounter{TB: t}
		compareGolden(counter, filepath.Join(dir, c.golden), []byte(c.got), []byte("original\n"))
		if counter.failures != c.failures {
			t.Errorf("%q against the %s file: %d failures, want %d", c.got, c.golden, counter.failures, c.failures)
		}
	}
}
