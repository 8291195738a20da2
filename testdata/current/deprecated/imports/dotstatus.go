package imports

import (
	"github.com/firebase/genkit/go/core"
	. "github.com/firebase/genkit/go/core/status"
)

var _, dotStatus = ErrAborted, core.NewError(core.NOT_FOUND, "x") // want `deprecated`

func shadowed(NotFound int) any { return core.NOT_FOUND } // want `deprecated`
