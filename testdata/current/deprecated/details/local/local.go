// Package local writes to the Details map that only core.NewError made.
package local

import (
	"maps"

	"github.com/firebase/genkit/go/core"
)

func written(id string) error {
	e := core.NewError(core.NOT_FOUND, "no dish") // want `WithDetails`
	e.Details["id"] = id
	return e
}

func copied(more map[string]any) error {
	e := core.NewError(core.NOT_FOUND, "no dish") // want `WithDetails`
	maps.Copy(e.Details, more)
	return e
}

func tag(details map[string]any) { details["tagged"] = true }

func handedOn() error {
	e := core.NewError(core.NOT_FOUND, "no dish") // want `WithDetails`
	tag(e.Details)
	return e
}

func guarded(e *core.GenkitError) { // want `core.GenkitError`
	if e.Details == nil {
		e.Details = map[string]any{}
	}
	e.Details["seen"] = true
}

func read() any {
	e := core.NewError(core.NOT_FOUND, "no dish") // want `ErrNotFound$`
	return e.Details["id"]
}
