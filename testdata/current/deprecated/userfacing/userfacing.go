// Package userfacing names core.UserFacingError, so no fix of NewPublicError in this module is safe.
package userfacing

import (
	"errors"

	"github.com/firebase/genkit/go/core"
)

func isPublic(err error) bool {
	var public *core.UserFacingError // want `core.UserFacingError is deprecated; it does not match what status.PublicErrorf makes`
	return errors.As(err, &public)
}

func asError() error {
	return core.NewPublicError(core.NOT_FOUND, "no dish", nil) // want `once no code in the module joins errors or looks for`
}

func typed() *core.UserFacingError { // want `core.UserFacingError`
	return core.NewPublicError(core.NOT_FOUND, "no dish", nil) // want `first change the code that needs`
}
