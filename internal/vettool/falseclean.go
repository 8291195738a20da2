package vettool

import (
	"crypto/sha256"
	"fmt"
	"go/build"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"go/version"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/driver"
	"github.com/statuslint/statuslint/internal/modules"
)

// Go 1.26 caches our output under a key that does not say whether the
// package was named or only imported. If we kept quiet about an imported
// package, it would pass as clean when it is named later. So the packages being
// worked on are always reported.
//
// A package with tests is the exception. When named, it is vetted together with
// its tests, under another key; reporting it as an import too would print every
// finding twice. That silence is wrong once the tests are gone, so the version
// that we give the go command, which is part of all keys, covers which packages
// have tests.

// cacheConfusesRoles reports whether the go command has that fault. Go 1.25 replays
// nothing for a named package, and the key of Go 1.27.3 tells the two apart.
func cacheConfusesRoles() bool {
	v, _, _ := strings.Cut(toolchain(), " ")
	return !version.IsValid(v) || version.Compare(v, "go1.26") >= 0 && version.Compare(v, "go1.27.3") < 0
}

// mayBeNamedLater reports whether the output for an imported package can be
// replayed for a run that names it.
func (u *unit) mayBeNamedLater() bool {
	if u.ModuleVersion != "" || u.standard() {
		return false
	}
	below := strings.Split(strings.TrimPrefix(u.ImportPath, u.ModulePath), "/")
	coveredByVersion := u.ModulePath != "" && !slices.ContainsFunc(below, modules.IsSkipped)
	if !coveredByVersion || slices.ContainsFunc(u.GoFiles, isTestFile) {
		return true
	}
	entries, _ := os.ReadDir(u.Dir)
	return !alwaysHasTests(u.Dir, entries)
}

// printVersion answers -V=full.
func printVersion(w io.Writer) error {
	executable, err := driver.Identity()
	if err != nil {
		return err
	}
	text := []string{executable}
	if cacheConfusesRoles() {
		dir, _ := os.Getwd()
		for _, root := range modules.Main(dir) {
			text = appendTestedFolders(text, root, true)
		}
	}
	_, err = fmt.Fprintf(w, "statuslint version devel buildID=%x\n", sha256.Sum256([]byte(strings.Join(text, "\n"))))
	return err
}

// appendTestedFolders adds the folders of one module for which alwaysHasTests holds.
func appendTestedFolders(list []string, dir string, isRoot bool) []string {
	entries, _ := os.ReadDir(dir)
	if !isRoot && slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == "go.mod" }) {
		return list
	}
	if alwaysHasTests(dir, entries) {
		list = append(list, dir)
	}
	for _, entry := range entries {
		if entry.IsDir() && !modules.IsSkipped(entry.Name()) {
			list = appendTestedFolders(list, filepath.Join(dir, entry.Name()), false)
		}
	}
	return list
}

// alwaysHasTests reports whether the package in dir has a test file of its own,
// not an external one, that no build tag can leave out.
func alwaysHasTests(dir string, entries []os.DirEntry) bool {
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		name := entry.Name()
		if !isTestFile(name) || !fitsAnyPlatform(name) {
			return false
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, parser.PackageClauseOnly|parser.ParseComments)
		if err != nil || strings.HasSuffix(file.Name.Name, "_test") {
			return false
		}
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if constraint.IsGoBuild(comment.Text) || constraint.IsPlusBuild(comment.Text) {
					return false
				}
			}
		}
		return true
	})
}

// fitsAnyPlatform reports whether a file's name lets it be built everywhere.
func fitsAnyPlatform(name string) bool {
	nowhere := build.Context{
		OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("package p")), nil },
	}
	fits, err := nowhere.MatchFile("", name)
	return fits && err == nil
}
