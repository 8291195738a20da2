package load

import (
	"bytes"
	"crypto/sha256"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/statuslint/statuslint/internal/cache"
	"github.com/statuslint/statuslint/internal/modules"
)

// clockTick is the coarsest step of the times that file systems record. A file
// younger than that can change again and keep its time.
const clockTick = 2 * time.Second

// moduleFiles are those from which the go command learns what modules there are.
var moduleFiles = []string{"go.mod", "go.sum", "go.work", "go.work.sum", "vendor/modules.txt"}

// A tree is the state of the user's files that a run depends on, by path.
type tree map[string]*fileState

// A fileState is shared between trees for as long as the file is known to be unchanged.
type fileState struct {
	// overlaid is the content, if it comes from the overlay.
	overlaid []byte
	size     int64
	modified time.Time
	// settled is whether a later change is sure to show in modified.
	settled bool
	// outline is the hash of all that go list reads of the file.
	outline cache.Key
}

// A treeScan builds a tree, and reads only the files that differ from the previous one.
type treeScan struct {
	overlay         Overlay
	previous, files tree
	seenDirs        map[string]bool
}

// scanTree looks at the main modules, and at the user's other packages if there is a listing.
func scanTree(cfg Config, listed *listing, previous tree) tree {
	s := &treeScan{cfg.Overlay, previous, make(tree, len(previous)), map[string]bool{}}
	for path := range cfg.Overlay {
		s.addFile(path)
	}
	for dir, below := cfg.Dir, ""; dir != below; dir, below = filepath.Dir(dir), dir {
		s.addModuleFiles(dir)
	}
	s.addFile(os.Getenv("GOWORK"))
	for _, dir := range append(modules.Workspace(cfg.Dir), modules.Root(cfg.Dir)) {
		s.addModuleFiles(dir)
		s.addFolder(dir, true)
	}
	if listed == nil {
		return s.files
	}
	for _, p := range listed.packages {
		if p.Standard || s.seenDirs[p.Dir] || within(listed.env.GOMODCACHE, p.Dir) {
			continue
		}
		s.addFolder(p.Dir, false)
		if p.Module != nil {
			s.addFile(filepath.Join(p.Module.Dir, "go.mod"))
		}
	}
	return s.files
}

func (s *treeScan) addModuleFiles(dir string) {
	for _, name := range moduleFiles {
		s.addFile(filepath.Join(dir, name))
	}
}

// addFolder adds the Go files of a folder, and with recursive those of its module below it.
func (s *treeScan) addFolder(dir string, recursive bool) {
	if s.seenDirs[dir] {
		return
	}
	s.seenDirs[dir] = true
	entries, _ := os.ReadDir(dir) // a folder that cannot be read is the go command's to report
	for _, entry := range entries {
		switch path := filepath.Join(dir, entry.Name()); {
		case !entry.IsDir() && strings.HasSuffix(path, ".go"):
			s.addFile(path)
		case entry.IsDir() && recursive && !modules.IsSkipped(entry.Name()) && !s.addFile(filepath.Join(path, "go.mod")):
			s.addFolder(path, true)
		}
	}
}

// addFile reports whether there is such a file.
func (s *treeScan) addFile(path string) bool {
	if s.files[path] == nil && filepath.IsAbs(path) {
		if state := s.stateOf(path); state != nil {
			s.files[path] = state
		}
	}
	return s.files[path] != nil
}

// stateOf returns nil if there is no such file.
func (s *treeScan) stateOf(path string) *fileState {
	old := s.previous[path]
	if content, ok := s.overlay[path]; ok {
		switch {
		case content == nil:
			return nil
		case old != nil && old.overlaid != nil && bytes.Equal(old.overlaid, content):
			return old
		}
		return &fileState{overlaid: content, outline: outline(path, content)}
	}
	info, err := os.Stat(path)
	switch {
	case err != nil || !info.Mode().IsRegular():
		return nil
	case old != nil && old.settled && old.size == info.Size() && old.modified.Equal(info.ModTime()):
		return old
	}
	settled := time.Since(info.ModTime()).Abs() > clockTick
	content, err := os.ReadFile(path)
	return &fileState{size: info.Size(), modified: info.ModTime(), settled: settled && err == nil, outline: outline(path, content)}
}

// outline covers the build constraints, package name and imports of a Go file, and all of any other.
func outline(path string, content []byte) cache.Key {
	if !strings.HasSuffix(path, ".go") {
		return sha256.Sum256(content)
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", content, parser.ImportsOnly|parser.ParseComments|parser.SkipObjectResolution)
	var k keyText
	k.add("package %s %v", file.Name, err)
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if constraint.IsGoBuild(comment.Text) || constraint.IsPlusBuild(comment.Text) {
				k.add("%s %t %t", comment.Text, comment.Pos() < file.Package, group == file.Doc)
			}
		}
	}
	var imports []string
	for _, spec := range file.Imports {
		imports = append(imports, spec.Path.Value)
	}
	slices.Sort(imports)
	k.add("%s", imports)
	return k.sum()
}

// compare returns the folders in which a file may have changed, and whether go list would say the same of both trees.
func (t tree) compare(old tree) (changedDirs map[string]bool, sameOutline bool) {
	changedDirs, sameOutline = map[string]bool{}, true
	for _, paths := range []tree{t, old} {
		for path := range paths {
			if now, before := t[path], old[path]; now != before {
				changedDirs[filepath.Dir(path)] = true
				sameOutline = sameOutline && now != nil && before != nil && now.outline == before.outline
			}
		}
	}
	return changedDirs, sameOutline
}
