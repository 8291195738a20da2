package imports

import old "github.com/firebase/genkit/go/core"

var renamed = old.NewError(old.NOT_FOUND, "x") // want `deprecated`
