package written

import (
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/status"
)

func teapot(e *status.Error) *int {
	e.HTTPCode = 418   // want `set Status alone`
	e.HTTPCode++       // want `set Status alone`
	return &e.HTTPCode // want `set Status alone`
}

func code(e *status.Error) int {
	return e.HTTPCode // want `may disagree`
}

func fresh() int {
	e := status.Errorf(status.ErrNotFound, "no dish")
	return e.HTTPCode // want `use Status.HTTPCode\(\)$`
}

func extended(name status.Name) int {
	core.StatusNameToCode["TEAPOT"] = 17 // want `a map of your own`
	return core.StatusNameToCode[name]   // want `will not see what this package may write`
}
