// Package web is a handler of the program's own.
package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/firebase/genkit/go/core/status"
)

type titles interface {
	Title(ctx context.Context, id string) (string, error)
	Describe(ctx context.Context, id string) (string, error)
}

type Handler struct{ Titles titles }

func (h Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	title, err := h.Titles.Title(r.Context(), r.PathValue("id"))
	if errors.Is(err, status.ErrNotFound) {
		http.NotFound(w, r)
		return
	}
	blurb, err := h.Titles.Describe(r.Context(), r.PathValue("id"))
	if err != nil {
		http.Error(w, err.Error(), status.Of(err).HTTPCode()) // want `sends the non-public text of the error from Titles.Describe`
		return
	}
	fmt.Fprintln(w, title, blurb)
}
