package fix_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/fix"
)

func dropped(outcome *fix.Outcome) []string {
	var all []string
	for _, d := range outcome.Dropped {
		all = append(all, fmt.Sprintf("%s:%d: %s", filepath.Base(d.Finding.Span.File), d.Finding.Span.Line, d.Reason))
	}
	return all
}

func skipped(outcome *fix.Outcome) []string {
	var all []string
	for _, s := range outcome.Skipped {
		all = append(all, filepath.Base(s.Path)+": "+s.Reason)
	}
	return all
}

func TestFixesLeadToFixes(t *testing.T) {
	t.Parallel()
	dir := module(t, files{"a.go": "package p\n\nvar a = 10\n"})
	outcome := fixAndCompare(t, dir, options(dir, rename("10", "20"), rename("20", "30")), files{"a.go": "package p\n\nvar a = 30\n"})
	equal(t, "applied", outcome.Applied, 2)
	equal(t, "findings that remain", outcome.Result.Findings(), nil)
}

func TestUnsafeAndKeep(t *testing.T) {
	t.Parallel()
	dir := module(t, files{"a.go": "package p\n\nvar a, b = 10, 20\nvar c = 10\n"})
	unsafe := rename("20", "21")
	unsafe.unsafe = true
	opts := options(dir, rename("10", "11"), unsafe)
	opts.Keep = func(all []finding.Finding) []finding.Finding {
		return slices.DeleteFunc(all, func(f finding.Finding) bool { return f.Span.Line == 4 })
	}
	fixAndCompare(t, dir, opts, files{"a.go": "package p\n\nvar a, b = 11, 20\nvar c = 10\n"})
	opts.Unsafe = true
	fixAndCompare(t, dir, opts, files{"a.go": "package p\n\nvar a, b = 11, 21\nvar c = 10\n"})
}

func TestFaultyFixesAreDropped(t *testing.T) {
	t.Parallel()
	const source = "package p\n\nvar a = %d\nvar b = 20\nvar c = %[1]d\nvar d = 30\nvar e = %d\nvar f = 50\nvar g = 60\n"
	dir := module(t, files{"a.go": fmt.Sprintf(source, 10, 40)})
	outcome := fixAndCompare(t, dir, options(dir,
		rename("10", "11"),
		rename("20", "undefinedName"),
		rename("30", "1 +* )"),
		rule{pattern: `(= 40)`, groups: []string{"= nil"}}, rename("40", "41"), // the good fix is overlapped by a bad one
		rule{pattern: `((50))`, groups: []string{"1", "2"}},
		rename("60", "m.X", "example.com/m/missing"),
	), files{"a.go": fmt.Sprintf(source, 11, 41)})

	equal(t, "applied", outcome.Applied, 3)
	got := dropped(outcome)
	want := []string{
		"a.go:4: the result would not compile: example.com/m: undefined: undefinedName",
		"a.go:6: the result would not compile: expected operand",
		"a.go:8: its edits overlap",
		"a.go:9: the result would not compile: example.com/m: no required module provides",
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("dropped %q, want %q", got, want)
	}
}

func TestEndlessFixesAreDropped(t *testing.T) {
	t.Parallel()
	dir := module(t, files{"a.go": "package p\n\nvar a = 10\n", "b.go": "package p\n\nvar b = 20\n"})
	outcome := fixAndCompare(t, dir, options(dir, rename("10", "(10)"), rename("20", "21")), files{"b.go": "package p\n\nvar b = 21\n"})
	equal(t, "dropped", dropped(outcome), []string{"a.go:3: the check's fixes in this file do not end within 20 rounds"})
}

func TestImportersAreChecked(t *testing.T) {
	t.Parallel()
	const uses = "import \"example.com/m/a\"\n\nvar _ int = a.Value\n"
	for name, importer := range map[string]files{
		"package":       {"b/b.go": "package b\n\n" + uses},
		"test":          {"b/b_test.go": "package b\n\n" + uses},
		"own test":      {"a/a_test.go": "package a\n\nvar _ int = Value\n"},
		"external test": {"a/a_test.go": "package a_test\n\n" + uses},
		"tagged":        {"b/b.go": "//go:build extra\n\npackage b\n\n" + uses},
		"indirect": {
			"b/b.go": "package b\n\nimport \"example.com/m/a\"\n\nvar Copy = a.Value\n",
			"c/c.go": "package c\n\nimport \"example.com/m/b\"\n\nvar _ int = b.Copy\n",
		},
		"workspace": {
			"go.work":  "go 1.26\n\nuse (\n\t.\n\t./n\n)\n",
			"go.mod":   "module example.com/m\n\ngo 1.26\n",
			"n/go.mod": "module example.com/n\n\ngo 1.26\n",
			"n/n.go":   "package n\n\n" + uses,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			importer["a/a.go"] = "package a\n\nvar Value, other = 10, 20\n"
			dir := module(t, importer)
			opts := options(filepath.Join(dir, "a"), rename("10", `"ten"`), rename("20", "21"))
			opts.Load.Tags, opts.Load.Tests = "extra", false
			outcome := fixAndCompare(t, dir, opts, files{"a/a.go": "package a\n\nvar Value, other = 10, 21\n"})
			equal(t, "dropped fixes", len(outcome.Dropped), 1)
		})
	}
}

func TestBrokenPackagesStopNoOthers(t *testing.T) {
	t.Parallel()
	for _, patterns := range [][]string{{"./..."}, {"./good", "./user", "./nowhere"}} {
		dir := module(t, files{
			"good/good.go":     "package good\n\nvar A = 10\n",
			"broken/broken.go": "package broken\n\nimport \"example.com/m/good\"\n\nvar a, b = 10, good.A + missing\n\nconst Fine = 1\n",
			"syntax/syntax.go": "package syntax\n\nvar a = 10 +\n",
			"user/user.go":     "package user\n\nimport \"example.com/m/broken\"\n\nvar a = broken.Fine + 10\n",
		})
		opts := options(dir, rename("10", "11"), rename("broken.Fine", "1"))
		opts.Load.Patterns = patterns
		outcome := fixAndCompare(t, dir, opts, files{
			"good/good.go": "package good\n\nvar A = 11\n",
			"user/user.go": "package user\n\nvar a = 1 + 11\n",
		})
		equal(t, "dropped", dropped(outcome), nil)
		if len(outcome.Result.Errors) == 0 {
			t.Error("the errors of the broken packages are gone")
		}
	}
}

func TestFilesThatAreNeverWritten(t *testing.T) {
	t.Parallel()
	const source = "package p\n\nvar A = 10\n"
	root := t.TempDir()
	write(t, root, files{
		"outside.go":      source,
		"dep/go.mod":      "module example.com/dep\n\ngo 1.26\n",
		"dep/dep.go":      source,
		"m/go.mod":        "module example.com/m\n\ngo 1.26\n\nrequire example.com/dep v0.0.0\n\nreplace example.com/dep => ../dep\n",
		"m/m.go":          "package m\n\nimport _ \"example.com/dep\"\n",
		"m/gen/gen.go":    "// Code generated by a tool. DO NOT EDIT.\r\n\r\n" + source,
		"m/linked/doc.go": "package p\n",
	})
	dir := filepath.Join(root, "m")
	symlink(t, filepath.Join(root, "outside.go"), filepath.Join(dir, "linked", "link.go"))
	opts := options(dir, rename("10", "11"))
	opts.Load.Patterns = []string{"./...", "example.com/dep"}
	equal(t, "skipped", skipped(fixAndCompare(t, root, opts, nil)), []string{
		"dep.go: it lies outside the main modules", "gen.go: it is generated", "link.go: it lies outside the main modules",
	})

	run(t, dir, "go", "mod", "vendor")
	opts.Load.Patterns = []string{"example.com/dep"}
	equal(t, "skipped", skipped(fixAndCompare(t, root, opts, nil)), []string{"dep.go: it is vendored"})
}

func TestModuleCacheIsNeverWritten(t *testing.T) {
	cache := t.TempDir()
	t.Setenv("GOMODCACHE", cache)
	write(t, cache, files{"m@v1/go.mod": "module example.com/m\n\ngo 1.26\n", "m@v1/a.go": "package p\n\nvar a = 10\n"})
	outcome := plan(t, options(filepath.Join(cache, "m@v1"), rename("10", "11")))
	equal(t, "skipped", skipped(outcome), []string{"a.go: it lies in the module cache"})
	equal(t, "changes", len(outcome.Changes), 0)
}

func symlink(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skipf("no symbolic links here: %v", err)
	}
}

func TestLinksStayLinks(t *testing.T) {
	t.Parallel()
	dir := module(t, files{"a/a.go": "package p\n\nvar a, b = 10, 20\n", "b/b.go": "package p\n", "c/c.go": "package p\n\nvar _ int = b\n"})
	symlink(t, "../a/a.go", filepath.Join(dir, "b", "link.go"))
	symlink(t, "../a/a.go", filepath.Join(dir, "c", "link.go"))
	viaLink := filepath.Join(t.TempDir(), "module")
	symlink(t, dir, viaLink)

	// The second fix would break c, which shares the file but is not named.
	opts := options(viaLink, rename("10", "11"), rename("20", `"twenty"`))
	opts.Load.Patterns = []string{"./a", "./b"}
	const fixed = "package p\n\nvar a, b = 11, 20\n"
	outcome := fixAndCompare(t, dir, opts, files{"a/a.go": fixed, "b/link.go": fixed, "c/link.go": fixed})
	equal(t, "changes", len(outcome.Changes), 1)
	target, err := os.Readlink(filepath.Join(dir, "b", "link.go"))
	must(t, err)
	equal(t, "link", filepath.ToSlash(target), "../a/a.go")
}

func TestASafeFixThatBringsAFindingIsTakenBack(t *testing.T) {
	t.Parallel()
	const before = "package p\n\nvar a = 10\n"
	dir := module(t, files{"a.go": before, "b.go": "package p\n\nvar b = 20\n", "c.go": "package p\n\nvar c = 30\n"})
	brought := rename("11", "12")
	brought.unsafe = true
	opts := options(dir, rule{pattern: "(10)", groups: []string{"11 + 11"}}, brought, rename("20", "21"), rename("30", "31"))
	outcome := fixAndCompare(t, dir, opts, files{"b.go": "package p\n\nvar b = 21\n", "c.go": "package p\n\nvar c = 31\n"})
	equal(t, "applied", outcome.Applied, 2)
	equal(t, "dropped as faulty", dropped(outcome), nil)
	equal(t, "the fix that is left is safe", outcome.Result.Findings()[0].Fix.Safe, false)

	opts.Unsafe = true
	fixAndCompare(t, dir, opts, files{"a.go": "package p\n\nvar a = 12 + 12\n"})
}
