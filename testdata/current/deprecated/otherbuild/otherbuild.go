package otherbuild

import "github.com/firebase/genkit/go/core"

var name = core.NOT_FOUND // want `deprecated`
