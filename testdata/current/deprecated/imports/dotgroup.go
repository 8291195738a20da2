package imports

import (
	"io"

	. "github.com/firebase/genkit/go/core"
)

var dotGroup = NewError(NOT_FOUND, "%q", io.EOF) // want `deprecated`
