// Package verbose has an error that prints more than its text.
package verbose

import (
	"fmt"

	"github.com/firebase/genkit/go/core/status"
)

type long struct{ error }

func (l long) Unwrap() error              { return l.error }
func (l long) Format(s fmt.State, _ rune) { fmt.Fprint(s, l.Error(), " and more") }

func Find(name string) error {
	if name == "" {
		return status.Errorf(status.ErrInvalidArgument, "no name")
	}
	return long{status.Errorf(status.ErrNotFound, "no dish")}
}
