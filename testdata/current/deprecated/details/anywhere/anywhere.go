// Package anywhere adds details to errors that any of its calls may have made.
package anywhere

import "github.com/firebase/genkit/go/core"

func withID(e *core.GenkitError, id string) error { // want `core.GenkitError`
	e.Details["id"] = id
	return e
}

func find(id string) error {
	return withID(core.NewError(core.NOT_FOUND, "no dish"), id) // want `WithDetails`
}
