package files

import (
	"os"

	"github.com/firebase/genkit/go/core"
)

func crlf(err *os.PathError) error {
	return core.NewError( /* want "%w" */ core.NOT_FOUND, `one
two
%v`, err)
}
