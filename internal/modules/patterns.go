package modules

import (
	"go/build"
	"path/filepath"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/userfile"
)

// A Target is one module's share of some patterns.
type Target struct {
	// Dir is where the go command must run for the patterns.
	Dir      string
	Patterns []string
	// Optional are those of the patterns that may match nothing, since they also stand for other modules.
	Optional []string
}

// A folderPattern is a pattern that names a folder, as ./api and ./... do, and not an import path.
type folderPattern struct {
	dir       string
	recursive bool
}

func parsePattern(dir, pattern string) (p folderPattern, ok bool) {
	folder, recursive := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
	return folderPattern{userfile.Absolute(dir, folder), recursive}, build.IsLocalImport(folder) || filepath.IsAbs(pattern)
}

// nested returns the modules below the pattern that are worth linting: those
// that require Genkit, and those of the workspace, which can get it from each other.
func (p folderPattern) nested() []string {
	if !p.recursive {
		return nil
	}
	return slices.DeleteFunc(below(p.dir), func(dir string) bool { return !requiresGenkit(dir) && !Includes(Workspace(dir), dir) })
}

// RequiringGenkit returns the folders of the modules that require Genkit and lie
// below a pattern such as ./..., which the go command does not let enter them.
func RequiringGenkit(dir string, patterns []string) []string {
	var found []string
	for _, pattern := range patterns {
		if p, ok := parsePattern(dir, pattern); ok && p.recursive {
			found = append(found, below(p.dir)...)
		}
	}
	slices.Sort(found)
	return slices.DeleteFunc(slices.Compact(found), func(dir string) bool { return !requiresGenkit(dir) })
}

// Split gives each pattern to the modules that hold its folders, nested ones
// included unless skip says so. Any other pattern stays in dir.
func Split(dir string, patterns []string, skip func(moduleDir string) bool) []Target {
	var targets []Target
	add := func(dir, pattern string, optional bool) {
		i := slices.IndexFunc(targets, func(t Target) bool { return t.Dir == dir })
		if i < 0 {
			i, targets = len(targets), append(targets, Target{Dir: dir})
		}
		targets[i].Patterns = append(targets[i].Patterns, pattern)
		if optional {
			targets[i].Optional = append(targets[i].Optional, pattern)
		}
	}
	for _, pattern := range patterns {
		p, ok := parsePattern(dir, pattern)
		if !ok {
			add(dir, pattern, false)
			continue
		}
		nested := slices.DeleteFunc(p.nested(), skip)
		switch owner := Root(p.dir); {
		case owner == "" && len(nested) > 0:
		case owner == "" || owner == Root(dir):
			add(dir, pattern, len(nested) > 0)
		default:
			add(owner, userfile.Absolute(dir, pattern), len(nested) > 0)
		}
		for _, module := range nested {
			if module == Root(dir) {
				add(dir, filepath.Join(module, "..."), true)
			} else {
				add(module, "./...", true)
			}
		}
	}
	return targets
}
