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

func setOnOneBranch(given map[string]any) error {
	e := core.NewError(core.NOT_FOUND, "no dish") // want `WithDetails`
	if given != nil {
		e.Details = given
	}
	e.Details["seen"] = true
	return e
}

func setFirst() error {
	e := core.NewError(core.NOT_FOUND, "no dish") // want `ErrNotFound$`
	e.Details = map[string]any{}
	e.Details["seen"] = true
	return e
}

func escapes(options ...func(map[string]any)) error {
	e := core.NewError(core.NOT_FOUND, "no dish") // want `local.go:60 may depend on the entry "stack"`
	options[0](e.Details)
	return e
}

func counted() int {
	e := core.NewError(core.NOT_FOUND, "no dish") // want `the entry "stack"`
	details := e.Details
	return len(details)
}

func stackAsserted() string {
	e := core.NewError(core.NOT_FOUND, "no dish") // want `the entry "stack"`
	return e.Details["stack"].(string)
}

func stackOfThisError() bool {
	e := core.NewError(core.NOT_FOUND, "no dish") // want `the entry "stack"`
	_, ok := e.Details["stack"]
	return ok
}

func stackIfAny(e *core.GenkitError) string { // want `core.GenkitError`
	stack, _ := e.Details["stack"].(string) // want `call Stack`
	return stack
}

func typeIsShadowed(string string) error {
	e := core.NewError(core.NOT_FOUND, "no dish") // want `WithDetails`
	e.Details[string] = true
	return e
}
