package aliases

import "github.com/firebase/genkit/go/core"

func fail(name core.StatusName) *core.GenkitError {
	return core.NewError(core.INTERNAL, "failed") // want `core.NewError`
}
