package fix_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/fix"
)

// twoFiles is a module in which a.go and b.go each have a fix.
func twoFiles(t *testing.T) (dir string, opts fix.Options) {
	dir = module(t, files{"a.go": "package p\n\nvar a = 10\n", "b.go": "package p\n\nvar b = 10\n"})
	return dir, options(dir, rename("10", "11"))
}

// wantNoWrite expects an error, and no file changed or left behind.
func wantNoWrite(ctx context.Context, t *testing.T, dir string, outcome *fix.Outcome, message string) {
	t.Helper()
	before := snapshot(t, dir)
	wantError(t, outcome.Write(ctx), message, "no file was changed")
	equal(t, "files", snapshot(t, dir), before)
}

func TestReadOnlyFile(t *testing.T) {
	t.Parallel()
	dir, opts := twoFiles(t)
	must(t, os.Chmod(filepath.Join(dir, "b.go"), 0o444))
	wantNoWrite(t.Context(), t, dir, plan(t, opts), "b.go: the file is read-only")
}

func TestFileChangedAfterPlanning(t *testing.T) {
	t.Parallel()
	dir, opts := twoFiles(t)
	outcome := plan(t, opts)
	write(t, dir, files{"b.go": "package p\n\nvar c = 10\n"})
	wantNoWrite(t.Context(), t, dir, outcome, "b.go: the file changed during the run")

	must(t, os.Remove(filepath.Join(dir, "b.go")))
	wantNoWrite(t.Context(), t, dir, outcome, "cannot fix "+filepath.Join(dir, "b.go"))
}

func TestFileChangedAfterAnalysis(t *testing.T) {
	t.Parallel()
	dir, opts := twoFiles(t)
	opts.Keep = func(all []finding.Finding) []finding.Finding {
		write(t, dir, files{"b.go": "package p\n\nvar moved = 10\n"})
		return all
	}
	_, err := fix.Plan(t.Context(), opts)
	wantError(t, err, "b.go: the file changed during the run")
}

// interruptedOnceStaged is a context that is cancelled as soon as dir holds a staged file.
type interruptedOnceStaged struct {
	context.Context
	dir string
}

func (c interruptedOnceStaged) Err() error {
	if staged, _ := filepath.Glob(filepath.Join(c.dir, ".statuslint-*")); len(staged) > 0 {
		return context.Canceled
	}
	return nil
}

func TestInterrupt(t *testing.T) {
	t.Parallel()
	dir, opts := twoFiles(t)
	wantNoWrite(interruptedOnceStaged{t.Context(), dir}, t, dir, plan(t, opts), "interrupted")

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	opts.Keep = func(all []finding.Finding) []finding.Finding {
		cancel()
		return all
	}
	_, err := fix.Plan(ctx, opts)
	wantError(t, err, context.Canceled.Error())
}
