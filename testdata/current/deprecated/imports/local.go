package imports

import "github.com/firebase/genkit/go/core"

func free() error { return core.NewError(core.ABORTED, "x") } // want `deprecated`

func local(status int, gstatus string) error {
	return core.NewError(core.NOT_FOUND, "%d %s", status, gstatus) // want `deprecated`
}
