// Package observe supplies the operands of the differential test, and prints
// all that a caller or a client can tell of an error.
package observe

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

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

// addresses change from build to build. fmt prints them for a bad verb.
var addresses = regexp.MustCompile(`0x[0-9a-f]+|\d{6,}`)

// Print writes one line. Only the old public error starts its text with its status.
func Print(id int, err error) {
	name := status.Of(err)
	message, public := status.PublicMessage(err)
	message = addresses.ReplaceAllString(message, "address")
	text, cause := addresses.ReplaceAllString(err.Error(), "address"), errors.Unwrap(err)
	if public {
		text, cause = strings.TrimPrefix(text, string(name)+": "), nil
	}

	targets := []error{io.EOF, io.ErrClosedPipe, io.ErrShortWrite, os.ErrNotExist, context.Canceled, Verbose{}, Classified, Public, status.ErrInvalidInput}
	for _, name := range status.Names() {
		targets = append(targets, status.Base(name))
	}
	var matches []int
	for i, target := range targets {
		if errors.Is(err, target) {
			matches = append(matches, i)
		}
	}

	var wire struct{ Details map[string]any }
	encoded, _ := json.Marshal(err)
	_ = json.Unmarshal(encoded, &wire)
	fmt.Printf("%d: text %q, status %s, message %q, public %t, is %v, cause %T %q, details %v\n",
		id, text, name, message, public, matches, cause, fmt.Sprint(cause), wire.Details)
}
