package newerror_test

import "github.com/firebase/genkit/go/core"

var inTest = core.NewError(core.UNKNOWN, "tests too") // want `status.ErrUnknown`
