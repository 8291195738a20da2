package fix_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestModeAndOwnerStay(t *testing.T) {
	t.Parallel()
	dir, opts := twoFiles(t)
	path, owner := filepath.Join(dir, "a.go"), os.Getuid()
	if owner == 0 {
		owner = 1234
		must(t, os.Chown(path, owner, owner))
	}
	must(t, os.Chmod(path, 0o766))
	must(t, plan(t, opts).Write(t.Context()))

	info, err := os.Stat(path)
	must(t, err)
	equal(t, "content", snapshot(t, dir)["a.go"], "package p\n\nvar a = 11\n")
	equal(t, "mode", info.Mode(), 0o766)
	equal(t, "owner", int(info.Sys().(*syscall.Stat_t).Uid), owner)
}

// A limit on the size of files makes a write fail halfway, as a full disk does.
// It holds for the whole process, so this test does not run in parallel.
func TestFullDisk(t *testing.T) {
	const limit = 1 << 20
	dir, opts := twoFiles(t)
	write(t, dir, files{"b.go": "package p\n\nvar b = 10\n\n// " + strings.Repeat("x", limit) + "\n"})
	outcome := plan(t, opts)

	var original syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &original))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: limit, Max: original.Max}))
	defer func() { must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &original)) }()
	wantNoWrite(t.Context(), t, dir, outcome, "b.go: file too large")
}
