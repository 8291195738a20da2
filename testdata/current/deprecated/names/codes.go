package names

import (
	"time"

	"github.com/firebase/genkit/go/core"
)

type wireCode int32

const notFound = core.CodeNotFound // want `is not a constant, so write 5 here`

var (
	sized   [core.CodeUnauthenticated + 1]bool                                               // want `is not a constant`
	indexed                                    = []string{core.CodeAborted: "aborted"}       // want `is not a constant`
	keyed                                      = map[int]string{core.CodeAborted: "aborted"} // want `use status.Aborted.Code\(\)$`
	narrow  int32                              = core.CodeInternal                           // want `Code\(\)$`
	named   wireCode                           = core.CodeInternal                           // want `Code\(\)$`
	foreign time.Duration                      = core.CodeInternal                           // want `Code\(\)$`
	stated                                     = float64(core.CodeInternal)                  // want `Code\(\)$`
	sum                                        = core.CodeInternal + 1                       // want `Code\(\)$`
	half                                       = core.CodeInternal / 2.0                     // want `convert that int`
	boxed   any                                = core.CodeInternal                           // want `Code\(\)$`
)

func choose[T ~int](code int, wire wireCode, generic T) bool {
	switch code {
	case core.CodeOK, core.CodeUnknown: // want `status.OK.Code` `status.Unknown.Code`
		return wire == core.CodeOK // want `status.OK.Code`
	}
	return generic == core.CodeOK // want `convert that int`
}
