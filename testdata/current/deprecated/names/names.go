package names

import (
	"errors"

	"github.com/firebase/genkit/go/core"
)

type (
	failure  = core.GenkitError // want `core.GenkitError is deprecated; use status.Error, which is the same type`
	embedded struct {
		*core.GenkitError // want `hides the Error method, so declare type GenkitError = status.Error`
		core.StatusName   // want `rename the field to Name`
	}
)

func aliases(err error, outer embedded) bool {
	var e *core.GenkitError // want `core.GenkitError`
	var viaAlias *failure = outer.GenkitError
	return errors.As(err, &e) && e.Status == core.NOT_FOUND || viaAlias == nil // want `use status.NotFound`
}

func convert(err error) {
	_ = core.AsGenkitError(err)                   // want `use status.Convert`
	_ = core.AsGenkitError(err).Message           // want `use status.Convert`
	_ = core.AsGenkitError(err).Status            // want `use status.Convert`
	_ = &core.AsGenkitError(err).Status           // want `use status.Convert`
	core.AsGenkitError(err).Status = core.ABORTED // want `use status.Convert` `use status.Aborted`
	_ = core.AsGenkitError                        // want `use status.Convert`
	_ = core.StatusFromHTTPCode                   // want `use status.FromHTTPCode`
}

func oldStatus() *core.Status { // want `core.Status is deprecated; use status.Error, where the field Name is called Status`
	return core.NewStatus(core.OK, "fine") // want `core.NewStatus is deprecated; use status.Errorf` `use status.OK`
}
