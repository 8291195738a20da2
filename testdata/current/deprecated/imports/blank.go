package imports

import (
	"github.com/firebase/genkit/go/core"
	_ "github.com/firebase/genkit/go/core/status"
)

var blank = core.NOT_FOUND // want `deprecated`
