// Package userfile reads the files that people keep for statuslint, and says
// where they are wrong.
package userfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// An Error is a fault in a file. Line is 0 if it concerns the whole file.
type Error struct {
	Path string
	Line int
	Err  error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.Path, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.Path, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// Read returns a file's text as UTF-8, without its byte order mark. Its error is an [*Error].
func Read(path string, maxBytes int64) ([]byte, error) {
	text, err := read(path, maxBytes)
	if err != nil {
		return nil, &Error{Path: path, Err: fmt.Errorf("cannot be read: %w", Cause(err))}
	}
	return text, nil
}

// Absolute resolves a path that the user wrote, and that starts at dir unless it is absolute.
func Absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// Cause strips a system error of its operation and path, which the user has been told better.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func read(path string, maxBytes int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read

	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder())), maxBytes+1))
	if int64(len(text)) > maxBytes {
		return nil, fmt.Errorf("it is over the limit of %d MiB", maxBytes>>20)
	}
	return text, err
}
