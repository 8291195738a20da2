// Package translated changes or answers a status in ways that are meant, each beside one that is not.
package translated

import (
	"errors"
	"net/http"

	"github.com/firebase/genkit/go/core/status"
)

func validate(text string) error {
	if text == "" {
		return status.Errorf(status.ErrInvalidArgument, "empty")
	}
	return nil
}

var sessions map[string]bool

func find(id string) error {
	if !sessions[id] {
		return status.Errorf(status.ErrNotFound, "no session")
	}
	return nil
}

func answerOfModel(text string) error {
	if err := validate(text); err != nil {
		return status.Errorf(status.ErrInvalidOutput, "the answer: %w", err)
	}
	return nil
}

func session(id string) error {
	if err := find(id); err != nil {
		return status.Errorf(status.ErrUnauthenticated, "sign in: %w", err)
	}
	return nil
}

func others(text string) {
	_ = status.Errorf(status.ErrInvalidOutput, "the answer: %w", find(text))    // want `replaces NOT_FOUND`
	_ = status.Errorf(status.ErrUnauthenticated, "sign in: %w", validate(text)) // want `replaces INVALID_ARGUMENT`
}

var (
	byError = map[error]int{status.ErrNotFound: http.StatusNotFound}
	inOrder = []struct {
		err  error
		code int
	}{{status.ErrNotFound, http.StatusNotFound}, {status.ErrAborted, http.StatusConflict}}
)

func fromAMap(w http.ResponseWriter, id string) {
	if err := find(id); err != nil {
		for target, code := range byError {
			if errors.Is(err, target) {
				http.Error(w, "no", code)
				return
			}
		}
		http.Error(w, "sorry", http.StatusInternalServerError)
	}
}

func fromAList(w http.ResponseWriter, id string) {
	if err := find(id); err != nil {
		for _, row := range inOrder {
			if errors.Is(err, row.err) {
				http.Error(w, "no", row.code)
				return
			}
		}
		http.Error(w, "sorry", http.StatusInternalServerError)
	}
}

func fromAListOnlyToLabel(w http.ResponseWriter, id string) {
	if err := find(id); err != nil {
		for _, row := range inOrder {
			if errors.Is(err, row.err) {
				w.Header().Set("Known", "yes")
			}
		}
		http.Error(w, "sorry", http.StatusInternalServerError) // want `constant 500`
	}
}
