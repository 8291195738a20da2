package load

import (
	"cmp"
	"io/fs"
	"iter"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/modules"
)

// unreadFiles yields the paths and contents of the user's Go files which the members lack: those of other
// builds, tests that were not asked for, and packages with errors. go list does not name them all.
func unreadFiles(members []*unit, overlay Overlay) iter.Seq2[string, []byte] {
	analysed, roots := map[string]bool{}, map[string]bool{}
	for _, u := range members {
		if !u.own() {
			continue
		}
		if u.Module != nil && u.Module.Main {
			roots[u.Module.Dir] = true
		}
		u = cmp.Or(u.fallback, u)
		for _, path := range u.files() {
			analysed[path] = len(u.errors) == 0 && !u.unsound
		}
	}
	return func(yield func(string, []byte) bool) {
		goesOn := true
		for _, root := range slices.Sorted(maps.Keys(roots)) {
			// The separator makes the walk enter a module whose folder is a link.
			root += string(filepath.Separator)
			_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
				switch {
				case err != nil || path == root: // what cannot be read is the go command's to report
				case entry.IsDir() && (modules.IsSkipped(entry.Name()) || modules.Root(path) == path):
					return filepath.SkipDir
				case strings.HasSuffix(path, ".go") && !analysed[path] && !modules.IsSkipped(entry.Name()):
					if content, err := ReadFile(overlay, path); err == nil {
						goesOn = goesOn && yield(path, content)
					}
				}
				return nil
			})
		}
	}
}
