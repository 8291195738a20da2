package files

import "github.com/firebase/genkit/go/core"

var split = core. /* want `deprecated` */ NOT_FOUND
