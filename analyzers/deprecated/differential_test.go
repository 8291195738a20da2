package deprecated_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/analyzers/deprecated"
	"github.com/statuslint/statuslint/internal/fix"
	"github.com/statuslint/statuslint/internal/linttest"
)

var seed = flag.Uint64("seed", 1, "seed of the calls that TestDifferential generates")

// TestDifferential runs generated calls on Genkit before and after the safe
// fixes. Nothing that a caller or a client can see may differ.
func TestDifferential(t *testing.T) {
	const callsPerFile = 150
	c := linttest.Case{Module: "migration", Patterns: []string{"."}, Analyzer: deprecated.Analyzer}
	config := c.Config(t)
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(config.Dir)); err != nil {
		t.Fatal(err)
	}
	config.Dir = dir

	write(t, filepath.Join(dir, "main.go"), "package main\n\nfunc main() {}\n")
	random := rand.New(rand.NewPCG(*seed, 0))
	for i, form := range importForms {
		g := &generator{Rand: random, form: form}
		write(t, filepath.Join(dir, fmt.Sprintf("calls%d.go", i)), g.file(i*callsPerFile, callsPerFile))
	}
	before := runProgram(t, dir)

	outcome, err := fix.Plan(t.Context(), fix.Options{Load: config})
	if err != nil {
		t.Fatal(err)
	}
	if len(outcome.Dropped) > 0 || len(outcome.Result.Errors) > 0 {
		t.Fatalf("dropped fixes: %v\nerrors: %v", outcome.Dropped, outcome.Result.Errors)
	}
	if err := outcome.Write(t.Context()); err != nil {
		t.Fatal(err)
	}
	remaining := outcome.Result.Findings()
	for _, f := range remaining {
		content, err := os.ReadFile(f.Span.File)
		if err != nil {
			t.Fatal(err)
		}
		if line := strings.Split(string(content), "\n")[f.Span.Line-1]; !strings.Contains(line, mayRemain) {
			t.Errorf("no safe fix for %s\n%s", line, f.Message)
		}
	}

	after := runProgram(t, dir)
	calls := len(importForms) * callsPerFile
	if len(before) != calls || len(after) != calls || calls-len(remaining) < 500 {
		t.Fatalf("of %d calls, %d ran before, %d ran after and %d were not migrated", calls, len(before), len(after), len(remaining))
	}
	for i := range before {
		if before[i] != after[i] {
			t.Errorf("a fix changed behaviour:\nbefore %s\nafter  %s", before[i], after[i])
		}
	}
	t.Logf("%d of %d calls migrated", calls-len(remaining), calls)
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

// runProgram returns the lines that the main package in dir prints.
func runProgram(t *testing.T, dir string) []string {
	t.Helper()
	return strings.Split(strings.TrimSpace(goCommand(t, dir, "run", ".")), "\n")
}
