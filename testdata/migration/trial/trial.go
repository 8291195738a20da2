// Package trial runs the functions of the differential test on a range of errors.
package trial

import (
	"context"
	"fmt"
	"io"

	"github.com/firebase/genkit/go/core/status"
)

var (
	ErrGone         = status.ErrNotFound.Subtype("gone")
	ErrClosed error = status.Errorf(status.ErrNotFound, "closed")
	ErrAlias  error = alias{}
)

// An alias claims to be status.ErrNotFound.
type alias struct{}

func (alias) Error() string        { return "alias" }
func (alias) Is(target error) bool { return target == status.ErrNotFound }

var (
	errLongGone error = status.Errorf(ErrGone, "long gone")
	errBusy     error = status.PublicErrorf(status.ErrAborted, "busy").WithCause(ErrClosed)
	errWrapped        = fmt.Errorf("wrapped: %w", status.ErrNotFound)
)

const inputCount = 11

// Input returns one of the errors. It takes none from a list, where code out of sight might have put any other.
func Input(i int) error {
	switch i % inputCount {
	case 1:
		return io.EOF
	case 2:
		return context.Canceled
	case 3:
		return status.ErrNotFound
	case 4:
		return status.ErrAborted
	case 5:
		return ErrGone
	case 6:
		return ErrClosed
	case 7:
		return ErrAlias
	case 8:
		return errLongGone
	case 9:
		return errBusy
	case 10:
		return errWrapped
	}
	return nil
}

var trace []string

// Step shows how often and in which order it is evaluated.
func Step(name string) int {
	trace = append(trace, name)
	return len(trace)
}
