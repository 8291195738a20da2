package imports

import "github.com/firebase/genkit/go/core" // the old API

var loneA = core.NOT_FOUND // want `deprecated`

var loneB = core.ABORTED // want `deprecated`
