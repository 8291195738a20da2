package msgmatch

import (
	"strings"

	"github.com/firebase/genkit/go/core/status"
)

// No fix would compile here.

var errNoTable = status.ErrNotFound.Subtype("no table")

func book() error { return status.Errorf(errNoTable, "no table") }

type verdict bool

func namedBool() verdict {
	return book().Error() == "no table" // want `decides by`
}

func shadowedSentinel(errNoTable int) bool {
	return strings.Contains(book().Error(), "no table") // want `decides by`
}
