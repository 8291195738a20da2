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
	"github.com/statuslint/statuslint/internal/load"
)

var seed = flag.Uint64("seed", 1, "seed of the calls that TestDifferential generates")

// TestDifferential runs generated calls on Genkit before and after the safe
// fixes. Nothing that a caller or a client can see may differ.
func TestDifferential(t *testing.T) {
	const callsPerFile = 150
	c := linttest.Case{Module: "migration", Patterns: []string{"."}, Analyzer: deprecated.Analyzer}
	config := c.Copy(t)
	dir := config.Dir

	linttest.Write(t, filepath.Join(dir, "main.go"), "package main\n\nfunc main() {}\n")
	random := rand.New(rand.NewPCG(*seed, 0))
	for i, form := range importForms {
		g := &generator{Rand: random, form: form}
		linttest.Write(t, filepath.Join(dir, fmt.Sprintf("calls%d.go", i)), g.file(i*callsPerFile, callsPerFile))
	}
	before := runProgram(t, dir)

	// observe.Print stands for a caller out of sight, which looks at everything.
	config.Overlay = load.Overlay{filepath.Join(dir, "observe", "print.go"): []byte("package observe\n\nfunc Print(int, error) {}\n")}
	remaining := linttest.Apply(t, fix.Options{Load: config}).Findings()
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

// runProgram returns the lines that the main package in dir prints.
func runProgram(t *testing.T, dir string) []string {
	t.Helper()
	return strings.Split(strings.TrimSpace(linttest.Go(t, dir, "run", ".")), "\n")
}
