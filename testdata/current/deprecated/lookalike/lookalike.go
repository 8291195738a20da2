package lookalike

import (
	"example.com/current/deprecated/lookalike/core"
	"github.com/firebase/genkit/go/core/status"
)

var _ = core.NewError(core.NOT_FOUND, "%v", status.ErrNotFound).HTTPCode
