package checks

import (
	"context"
	"net/http"

	"github.com/firebase/genkit/go/core"
)

func constant(w http.ResponseWriter, name string) {
	if err := find(name); err != nil {
		w.WriteHeader(500) // want `with a constant 500: .*; find the \*core.GenkitError with errors.As`
	}
}

// This Genkit answers a bare cancellation with 500 too.
func ended(ctx context.Context) error { return core.NewError(core.INTERNAL, "menu: %v", ctx.Err()) }
