package safety

import (
	"errors"
	"io"
	"log"

	"example.com/current/support/store"
	"github.com/firebase/genkit/go/core/status"
)

var (
	errPlain        = errors.New("plain")
	errClosed error = status.Errorf(status.ErrNotFound, "closed")
)

// These have safe fixes.

func apart(err error) int {
	log.Print(err)
	if err == status.ErrNotFound { // want `compares`
		return 1
	}
	if err == io.EOF || err == errPlain || err == status.ErrAborted { // want `compares`
		return 2
	}
	return 0
}

func isBusy(err error) bool {
	return(err) == status.ErrUnavailable // want `compares`
}

func busy() bool { return isBusy(store.Reserve(0)) }

// In these, the test for status.ErrNotFound would take errors from another.

func subtypeBelow(err error) int {
	if err == status.ErrNotFound { // want `compares`
		return 1
	}
	if err == store.ErrNoDish { // want `compares`
		return 2
	}
	return 0
}

func errorBelow(err error) int {
	switch err { // want `compares`
	case status.ErrNotFound:
		return 1
	case errClosed:
		return 2
	}
	return 0
}

func onlyWrapped(err error) bool {
	return errors.Is(err, status.ErrNotFound) && err != status.ErrNotFound // want `compares`
}

func delegated(err error) int {
	if err == status.ErrNotFound { // want `compares`
		return 1
	}
	return errorBelow(err)
}

func isMissing(err error) bool { return err == status.ErrNotFound } // want `compares`

func throughAPredicate(err error) int {
	switch {
	case isMissing(err):
		return 1
	case err == errClosed:
		return 2
	}
	return 0
}

func matches(target error) bool { return target == status.ErrNotFound } // want `compares`

type missing struct{}

func (missing) Error() string        { return "missing" }
func (missing) Is(target error) bool { return matches(target) }

// A call is no value of a named boolean type, so these have no fix.

type answer bool

func named(err error, other answer) answer {
	if other {
		return !(err == status.ErrAborted) // want `compares`
	}
	return err == status.ErrAborted || other // want `compares`
}
