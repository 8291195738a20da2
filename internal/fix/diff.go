package fix

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Diff writes the changes as a patch that git apply takes in dir. A patch cannot
// reach above its folder, so if a file lies outside dir, the first line names
// the folder to apply it in.
func (o *Outcome) Diff(w io.Writer, dir string) error {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return err
	}
	root, up := dir, ""
	outside := func(c Change) bool { return !within(root, c.target) }
	for slices.ContainsFunc(o.Changes, outside) && root != filepath.Dir(root) {
		root, up = filepath.Dir(root), up+"../"
	}

	var patch strings.Builder
	if up != "" {
		fmt.Fprintf(&patch, "Apply this patch in %s\n", up)
	}
	for _, c := range o.Changes {
		name, err := filepath.Rel(root, c.target)
		if err != nil {
			return err
		}
		// No "diff --git" line: with one, git reads paths from the top of the
		// repository, and in a subfolder skips the files without a word.
		name = filepath.ToSlash(name)
		patch.WriteString(udiff.Unified(label("a/"+name), label("b/"+name), string(c.Before), string(c.After)))
	}
	_, err = io.WriteString(w, patch.String())
	return err
}

// label spells a path as git does in the header of a patch.
func label(path string) string {
	var escaped strings.Builder
	for _, b := range []byte(path) {
		if b < ' ' || b == '"' || b == '\\' || b == 0x7f {
			fmt.Fprintf(&escaped, `\%03o`, b)
		} else {
			escaped.WriteByte(b)
		}
	}
	switch {
	case escaped.String() != path:
		return `"` + escaped.String() + `"`
	case strings.Contains(path, " "):
		return path + "\t"
	}
	return path
}

// within reports whether path is dir or lies below it.
func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}
