package imports

import (
	"github.com/firebase/genkit/go/core"
	st "github.com/firebase/genkit/go/core/status"
)

var already = core.NOT_FOUND == st.Aborted // want `deprecated`
