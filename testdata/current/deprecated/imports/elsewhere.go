package imports

import "github.com/firebase/genkit/go/core"

func elsewhere(status int) int { return status }

func later() any {
	status := core.NOT_FOUND // want `deprecated`
	return status
}
