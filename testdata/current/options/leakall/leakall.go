package leakall

import (
	"net/http"
	"os"

	"github.com/firebase/genkit/go/core/status"
)

func read(w http.ResponseWriter, r *http.Request) {
	if _, err := os.ReadFile(r.FormValue("name")); err != nil {
		http.Error(w, err.Error(), http.StatusNotFound) // want `^this sends the text of the error from os.ReadFile: clients read internal details; log it and send a fixed message$`
	}
}

func public(w http.ResponseWriter, _ *http.Request) {
	err := status.PublicErrorf(status.ErrNotFound, "no such file")
	http.Error(w, err.Error(), http.StatusNotFound)
}
