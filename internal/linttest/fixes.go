package linttest

import (
	"bytes"
	"errors"
	"flag"
	"io/fs"
	"os"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/statuslint/statuslint/internal/fix"
	"github.com/statuslint/statuslint/internal/load"
)

var update = flag.Bool("update", false, "rewrite golden files with what the tests get")

// Fixes applies the case's fixes in memory. With the safe ones, each file x.go
// must equal x.go.golden, or be unchanged if there is none. With the unsafe ones
// too, it must equal x.go.unsafe.golden, or the safe result if there is none.
// Both results must type-check, lose no fix, and be left alone by a second run.
func Fixes(t testing.TB, c Case) {
	t.Helper()
	result, safe := fixed(t, fix.Options{Load: c.Config(t)})
	_, unsafe := fixed(t, fix.Options{Load: c.Config(t), Unsafe: true})
	for _, pkg := range result.Packages {
		for _, file := range pkg.Files {
			original, err := os.ReadFile(file.Path)
			if err != nil {
				t.Fatal(err)
			}
			afterSafe, afterUnsafe := original, original
			if content, changed := safe[file.Path]; changed {
				afterSafe = content
			}
			if content, changed := unsafe[file.Path]; changed {
				afterUnsafe = content
			}
			compareGolden(t, file.Path+".golden", afterSafe, original)
			compareGolden(t, file.Path+".unsafe.golden", afterUnsafe, afterSafe)
		}
	}
}

// fixed returns the analysis of the fixed code, and the files that changed.
func fixed(t testing.TB, opts fix.Options) (*load.Result, map[string][]byte) {
	t.Helper()
	outcome := plan(t, opts)
	opts.Load.Overlay = map[string][]byte{}
	for _, change := range outcome.Changes {
		opts.Load.Overlay[change.Path] = change.After
	}
	if len(outcome.Changes) > 0 && len(outcome.Dropped) == 0 {
		for _, change := range plan(t, opts).Changes {
			t.Errorf("a second fix changes %s:\n%s", change.Path, udiff.Unified("once", "twice", string(change.Before), string(change.After)))
		}
	}
	return outcome.Result, opts.Load.Overlay
}

func plan(t testing.TB, opts fix.Options) *fix.Outcome {
	t.Helper()
	outcome, err := fix.Plan(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	for _, err := range outcome.Result.Errors {
		t.Error(err)
	}
	if len(outcome.Result.Errors) > 0 {
		t.FailNow()
	}
	for _, d := range outcome.Dropped {
		at := d.Finding.Span
		t.Errorf("%s:%d:%d (after the other fixes): dropped the fix %q: %s", at.File, at.Line, at.Column, d.Finding.Fix.Message, d.Reason)
	}
	for _, s := range outcome.Skipped {
		t.Errorf("%s has fixes, but %s", s.Path, s.Reason)
	}
	return outcome
}

// Golden compares got with the file at path, which go test -update rewrites.
func Golden(t testing.TB, path string, got []byte) {
	t.Helper()
	compareGolden(t, path, got, nil)
}

// compareGolden takes a missing file to hold implied.
func compareGolden(t testing.TB, path string, got, implied []byte) {
	t.Helper()
	want, err := os.ReadFile(path)
	switch {
	case *update && bytes.Equal(got, implied):
		err = os.Remove(path)
	case *update:
		err = os.WriteFile(path, got, 0o666)
	default:
		if err != nil {
			want = implied
		}
		if !bytes.Equal(got, want) {
			t.Errorf("%s differs (go test -update rewrites it):\n%s", path, udiff.Unified("want", "got", string(want), string(got)))
		}
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Error(err)
	}
}
