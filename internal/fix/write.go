package fix

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/statuslint/statuslint/internal/userfile"
)

var (
	errReadOnly = errors.New("the file is read-only")
	errChanged  = errors.New("the file changed during the run")
)

// Write saves the changes. The fixes were type-checked together, so it writes
// all the files or none: each is staged beside its original, and only then are
// they renamed into place.
func (o *Outcome) Write(ctx context.Context) error {
	if err := o.checkWritable(); err != nil {
		return nothingWritten(err)
	}
	var staged []string
	defer func() {
		for _, name := range staged {
			_ = os.Remove(name) // the error that brought us here matters more
		}
	}()
	for _, c := range o.Changes {
		if ctx.Err() != nil {
			break
		}
		name, err := stage(c)
		if err != nil {
			return nothingWritten(fileError(c.Path, err))
		}
		staged = append(staged, name)
	}
	if err := ctx.Err(); err != nil {
		return nothingWritten(fmt.Errorf("interrupted: %w", err))
	}
	// Staging takes a while, in which an editor may have saved.
	if err := o.checkWritable(); err != nil {
		return nothingWritten(err)
	}
	for i, c := range o.Changes {
		if err := os.Rename(staged[0], c.target); err != nil {
			return fmt.Errorf("%w\n%d of %d files were fixed, and the others are unchanged", fileError(c.Path, err), i, len(o.Changes))
		}
		staged = staged[1:]
	}
	return nil
}

// checkWritable names every file that must not be replaced.
func (o *Outcome) checkWritable() error {
	var problems []error
	for _, c := range o.Changes {
		if err := c.checkWritable(); err != nil {
			problems = append(problems, fileError(c.Path, err))
		}
	}
	return errors.Join(problems...)
}

func (c Change) checkWritable() error {
	info, err := os.Lstat(c.target)
	if err != nil {
		return err
	}
	// Neither a rename nor the root user is stopped by the mode.
	if info.Mode()&0o200 == 0 {
		return errReadOnly
	}
	// Nor does a rename ask whose file it is.
	file, err := os.OpenFile(c.target, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	content, err := os.ReadFile(c.target)
	if err == nil && (!info.Mode().IsRegular() || !bytes.Equal(content, c.Before)) {
		return errChanged
	}
	return err
}

// stage writes the new content to a file that the go command ignores, with the original's mode and owner.
func stage(c Change) (name string, err error) {
	info, err := os.Stat(c.target)
	if err != nil {
		return "", err
	}
	file, err := os.CreateTemp(filepath.Dir(c.target), ".statuslint-*.tmp")
	if err != nil {
		return "", err
	}
	_, err = file.Write(c.After)
	keepOwner(file, info)
	if err := cmp.Or(err, file.Chmod(info.Mode()), file.Sync(), file.Close()); err != nil {
		_ = os.Remove(file.Name())
		return "", err
	}
	return file.Name(), nil
}

// fileError names the user's file, and not the staged one.
func fileError(path string, err error) error {
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return fmt.Errorf("cannot fix %s: %w", path, userfile.Cause(err))
}

func nothingWritten(err error) error { return fmt.Errorf("%w\nno file was changed", err) }
