package public

import (
	"fmt"

	"github.com/firebase/genkit/go/core"
)

func lastUses(dish string) error {
	return core.NewPublicError(core.NOT_FOUND, fmt.Sprintf("no %s", dish), nil) // want `deprecated`
}
