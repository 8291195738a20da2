package carried

import (
	"errors"
	"net/http"

	"github.com/firebase/genkit/go/core/status"
)

func refuse(name status.Name) error { return &refusal{name} }

func enter() error { return refuse(status.Unauthenticated) }

func byAs(w http.ResponseWriter, _ *http.Request) {
	if err := enter(); err != nil {
		http.Error(w, "sorry", http.StatusInternalServerError) // want `clients get 500 instead of 401`
	}
}

func byAsSought(w http.ResponseWriter, _ *http.Request) {
	var r *refusal
	if err := enter(); errors.As(err, &r) {
		http.Error(w, "sorry", r.name.HTTPCode())
	} else if err != nil {
		http.Error(w, "sorry", http.StatusInternalServerError)
	}
}

type refusal struct{ name status.Name }

func (*refusal) Error() string { return "refused" }

func (r *refusal) As(target any) bool {
	into, ok := target.(**status.Error)
	if ok {
		*into = status.Errorf(status.Base(r.name), "refused")
	}
	return ok
}
