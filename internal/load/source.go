package load

import (
	"crypto/sha256"
	"errors"
	"go/ast"
	"go/scanner"
	"os"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/statuslint/statuslint/internal/driver"
)

// A source is a file as it was read.
type source struct {
	File
	content []byte
	err     error
	// isShortened is whether unused bodies have been blanked out.
	isShortened bool
}

// ReadFile returns the content of a file, from the overlay or else from the disk.
func ReadFile(overlay Overlay, path string) ([]byte, error) {
	if content, ok := overlay[path]; ok {
		return content, nil
	}
	return os.ReadFile(path)
}

// sourcesOf returns the files as they were described, if they have been read.
func (l *loader) sourcesOf(u *unit) []source {
	if u.sources != nil {
		return u.sources
	}
	return l.readSources(u)
}

// readSources reads the files of u, and after them its ignored files.
func (l *loader) readSources(u *unit) []source {
	paths := slices.Concat(u.files(), u.ignoredFiles())
	sources := make([]source, len(paths))
	for i, path := range paths {
		s := &sources[i]
		s.Path = path
		s.content, s.err = ReadFile(l.cfg.Overlay, path)
		if u.named || !u.stable {
			s.SHA256 = sha256.Sum256(s.content)
		}
	}
	return sources
}

// parse returns the syntax of the files, and the first error of each that has
// any, since the others tend to follow from it.
func (l *loader) parse(u *unit, sources []source, withBodies bool) ([]*ast.File, []Error) {
	files := make([]*ast.File, len(sources))
	failures := make([]error, len(sources))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, s := range sources {
		if failures[i] = s.err; s.err == nil {
			group.Go(func() error {
				files[i], failures[i] = driver.Parse(l.fset, s.Path, s.content, withBodies)
				return nil
			})
		}
	}
	_ = group.Wait() // the errors are in failures

	var (
		parsed   []*ast.File
		problems []Error
	)
	for i, file := range files {
		list, isSyntax := errors.AsType[scanner.ErrorList](failures[i])
		switch {
		case isSyntax && l.skipsUnreadable(u):
			dropUnparsed(l.fset, file, list)
		case isSyntax:
			problems = append(problems, u.errorAt(list[0].Pos, list[0].Msg))
			driver.DropBodies(file)
		case failures[i] != nil:
			problems = append(problems, Error{Package: u.path, Message: failures[i].Error()})
		}
		if file != nil && file.Package.IsValid() {
			parsed = append(parsed, file)
		}
	}
	return parsed, problems
}
