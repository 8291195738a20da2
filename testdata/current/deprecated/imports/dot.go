package imports

import . "github.com/firebase/genkit/go/core"

var dotA = NewError(NOT_FOUND, "x") // want `deprecated`

var dotB = HTTPStatusCode(ABORTED) // want `deprecated`
