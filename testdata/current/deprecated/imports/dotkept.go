package imports

import . "github.com/firebase/genkit/go/core"

var dotKept *Flow[int, int, struct{}]

var dotName = NOT_FOUND // want `deprecated`
