// Package userfacing names core.UserFacingError, which holds back the fixes of the errors that get there.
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
	return core.NewPublicError(core.NOT_FOUND, "no dish", nil) // want `first check userfacing.go:12, which looks at its type or cause`
}

var _ = isPublic(asError())

func neverExamined() error {
	return core.NewPublicError(core.NOT_FOUND, "no dish", nil) // want `status.ErrNotFound$`
}

func typed() *core.UserFacingError { // want `core.UserFacingError`
	return core.NewPublicError(core.NOT_FOUND, "no dish", nil) // want `first change the code that needs`
}
