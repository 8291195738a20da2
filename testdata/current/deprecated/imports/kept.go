package imports

import "github.com/firebase/genkit/go/core"

var kept *core.Flow[int, int, struct{}]

var keptName = core.NOT_FOUND // want `deprecated`
