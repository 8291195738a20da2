package dropped

import (
	"errors"
	"io"
	"os"
)

func (k *kitchen) closes(f io.Closer) (err error) {
	defer func() {
		err = f.Close() // want `^this deferred assignment overwrites NOT_FOUND from k.check: the failure passes for a success; keep both with errors.Join$`
	}()
	return k.check("soup")
}

func (k *kitchen) joins(f io.Closer) (err error) {
	defer func() { err = errors.Join(err, f.Close()) }()
	return k.check("soup")
}

func (k *kitchen) closesOnSuccess(f io.Closer) (err error) {
	defer func() {
		if closeErr := f.Close(); err == nil {
			err = closeErr
		}
	}()
	return k.check("soup")
}

func (k *kitchen) recovers() (err error) {
	defer func() {
		if recover() == nil {
			return
		}
		err = errNoAnswer
	}()
	return k.check("soup")
}

func (k *kitchen) hasNothingToLose(f io.Closer) (err error) {
	defer func() { err = f.Close() }()
	return os.Remove("soup")
}

func (k *kitchen) closesAtOnce(f io.Closer) (err error) {
	func() { err = f.Close() }()
	return k.check("soup")
}
