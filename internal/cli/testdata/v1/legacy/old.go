package legacy

import "github.com/firebase/genkit/go/core"

var Excluded = core.ABORTED
