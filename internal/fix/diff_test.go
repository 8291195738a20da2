package fix_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestGitAppliesTheDiff(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	for name, c := range map[string]struct{ from, pattern, applyIn, firstLine string }{
		"at the top":            {".", "./...", ".", "--- "},
		"in a subfolder":        {"sub", "./...", "sub", "--- "},
		"for files outside dir": {"sub/deep", "../...", "sub", "Apply this patch in ../\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			before := files{
				"sub/crlf.go":       "package p\r\n\r\nvar a = 10\r\n",
				"sub/bom.go":        "\uFEFFpackage p; var b = 10\n",
				"sub/open.go":       "package p\n\nvar c = 10",
				"sub/crème menu.go": "package p\n\nvar d = 10\n" + strings.Repeat("\n// far\n", 10) + "var e = 10\n",
				"sub/deep/mixed.go": "package p\r\n\nvar a = 10\r\nvar b = 10\nvar c = 0",
			}
			if runtime.GOOS != "windows" {
				before[`sub/a "quoted" é.go`] = "package p\n\nvar f = 10\n"
			}
			dir := module(t, before)
			run(t, dir, "git", "init", "--quiet")
			opts := options(filepath.Join(dir, c.from), rename("10", "11"))
			opts.Load.Patterns = []string{c.pattern}

			var patch strings.Builder
			must(t, plan(t, opts).Diff(&patch, opts.Load.Dir))
			if !strings.HasPrefix(patch.String(), c.firstLine) {
				t.Errorf("the patch does not start with %q:\n%s", c.firstLine, &patch)
			}
			patchFile := filepath.Join(t.TempDir(), "patch")
			must(t, os.WriteFile(patchFile, []byte(patch.String()), 0o666))
			run(t, filepath.Join(dir, c.applyIn), "git", "-c", "core.autocrlf=false", "apply", patchFile)

			after := snapshot(t, dir)
			for name, content := range before {
				equal(t, name, after[name], strings.ReplaceAll(content, "10", "11"))
			}
		})
	}
}
