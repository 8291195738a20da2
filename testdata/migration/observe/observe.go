// Package observe supplies the operands of the differential test, and prints
// all that a caller or a client can tell of an error.
package observe

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/firebase/genkit/go/core/status"
)

// Verbose prints differently under each verb, as the errors of some libraries do.
type Verbose struct{}

func (Verbose) Error() string { return "verbose" }

func (Verbose) Format(f fmt.State, verb rune) { fmt.Fprint(f, "as ", fmt.FormatString(f, verb)) }

var (
	Path       = &os.PathError{Op: "open", Path: "menu", Err: os.ErrNotExist}
	NilPointer *status.Error
	Classified error = status.Errorf(status.ErrUnavailable, "down")
	Public     error = status.PublicErrorf(status.ErrInvalidInput, "100%% wrong")
	Cancelled        = fmt.Errorf("gave up: %w", context.Canceled)
	Boxed      any   = io.ErrClosedPipe
)

// Maybe returns err or nil, in a way that no analysis can foresee.
func Maybe(set bool, err error) error { return map[bool]error{true: err}[set] }

var calls int

// Next shows how often and in which order operands are evaluated.
func Next() int {
	calls++
	return calls
}

// NextError is an error that must not be evaluated twice.
func NextError() error { return Maybe(Next()%2 == 0, io.ErrShortWrite) }
