package config

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"
)

// Paths is a set of files, given by patterns. The zero value is empty.
type Paths struct {
	globs []string
}

// Match reports whether file is in the set, when patterns start from the folder root.
func (p Paths) Match(root, file string) bool {
	rel, err := filepath.Rel(root, file)
	if err != nil || file == "" || !filepath.IsLocal(rel) {
		return false
	}
	rel = norm.NFC.String(filepath.ToSlash(rel)) // file systems differ in how they spell accents
	return slices.ContainsFunc(p.globs, func(glob string) bool {
		return doublestar.MatchUnvalidated(glob, rel) || doublestar.MatchUnvalidated(glob+"/**/*", rel)
	})
}

// add reads a pattern much as .gitignore does: a bare name matches at any
// depth, a path is anchored, and a folder stands for all that it holds.
func (p *Paths) add(pattern string) error {
	glob := path.Clean(strings.TrimPrefix(strings.TrimSuffix(pattern, "/..."), "/"))
	switch {
	case strings.TrimSpace(pattern) == "":
		return errors.New("is empty")
	case strings.Contains(pattern, `\`):
		return errors.New("has a backslash; write a glob with forward slashes, not a regular expression")
	case strings.HasPrefix(pattern, "^") || strings.HasSuffix(pattern, "$"):
		return errors.New("looks like a regular expression; write a glob, such as **/*_gen.go")
	case strings.HasPrefix(pattern, "!"):
		return errors.New("starts with !, but a pattern cannot be negated")
	case glob == ".." || strings.HasPrefix(glob, "../"):
		return errors.New("leads out of the folder that the settings apply to")
	case !doublestar.ValidatePattern(glob):
		return errors.New("is not a valid glob")
	case glob == ".":
		glob = "**"
	case !strings.Contains(strings.TrimSuffix(pattern, "/"), "/"):
		glob = "**/" + glob
	}
	p.globs = append(p.globs, norm.NFC.String(glob))
	return nil
}
