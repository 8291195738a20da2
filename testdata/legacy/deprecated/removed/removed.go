package removed

import (
	"errors"

	"github.com/firebase/genkit/go/core"
)

func removed(err error, e *core.GenkitError) bool {
	var wire core.ReflectionError = core.ToReflectionError(err) // want `core.ReflectionError is removed in Genkit v1.12.0, so this will not compile after the upgrade; it has no successor` `core.ToReflectionError is removed`
	wire.Details = &core.ReflectionErrorDetails{}               // want `core.ReflectionErrorDetails is removed`
	_ = e.ToReflectionError()                                   // want `core.GenkitError.ToReflectionError is removed`
	_ = core.NewSchemaValidationError("menu", err)              // want `status.Errorf\(status.ErrInvalidInput`
	var invalid *core.SchemaValidationError                     // want `errors.Is\(err, status.ErrInvalidInput\)`
	return errors.As(err, &invalid)
}

// These have no successor yet.
func current(err error) []any {
	e := core.NewError(core.NOT_FOUND, "%v", err)
	return []any{e.HTTPCode, e.Source, core.NewPublicError(core.ABORTED, "x", nil), core.HTTPStatusCode(e.Status), core.CodeOK}
}
