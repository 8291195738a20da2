// Package carried answers errors whose type computes their status. Each mistake is followed by its twins.
package carried

import (
	"errors"
	"net/http"

	"example.com/current/reclassify/carried/problem"
	"github.com/firebase/genkit/go/core/status"
)

func admit(guest string) error {
	if guest == "" {
		return &problem.Problem{Name: status.PermissionDenied}
	}
	return nil
}

func literal(w http.ResponseWriter, r *http.Request) {
	if err := admit(r.Host); err != nil {
		http.Error(w, "sorry", http.StatusInternalServerError) // want `answers PERMISSION_DENIED from admit with a constant 500: clients get 500 instead of 403`
	}
}

func literalSought(w http.ResponseWriter, r *http.Request) {
	var p *problem.Problem
	if err := admit(r.Host); errors.As(err, &p) {
		http.Error(w, "sorry", p.Name.HTTPCode())
	} else if err != nil {
		http.Error(w, "sorry", http.StatusInternalServerError)
	}
}

func find(dish string) error {
	if dish == "" {
		return problem.Missing("dish")
	}
	return nil
}

func constructed(w http.ResponseWriter, r *http.Request) {
	if err := find(r.Host); err != nil {
		http.Error(w, "sorry", http.StatusInternalServerError) // want `clients get 500 instead of 404`
	}
}

func save(dish string) error {
	if dish == "" {
		return problem.New(status.DataLoss, "disk")
	}
	return nil
}

func constructedOwnFault(w http.ResponseWriter, r *http.Request) {
	if err := save(r.Host); err != nil {
		http.Error(w, "sorry", http.StatusInternalServerError)
	}
}

func parse(dish string) error {
	if dish == "" {
		return problem.WithCode(http.StatusBadRequest)
	}
	return nil
}

func coded(w http.ResponseWriter, r *http.Request) {
	if err := parse(r.Host); err != nil {
		http.Error(w, "sorry", http.StatusInternalServerError) // want `clients get 500 instead of 400`
	}
}

func relay(url string) error {
	resp, err := http.Get(url)
	if err == nil && resp.StatusCode != http.StatusOK {
		return problem.WithCode(resp.StatusCode)
	}
	return err
}

func codedByProvider(w http.ResponseWriter, r *http.Request) {
	if err := relay(r.Host); err != nil {
		http.Error(w, "sorry", http.StatusInternalServerError)
	}
}

func book() error { return problem.Of(problem.Taken) }

func sorted(w http.ResponseWriter, _ *http.Request) {
	if err := book(); err != nil {
		http.Error(w, "sorry", http.StatusInternalServerError) // want `clients get 500 instead of 409`
	}
}

func crash() error { return &problem.Sorted{Kind: problem.Broken} }

func sortedOwnFault(w http.ResponseWriter, _ *http.Request) {
	if err := crash(); err != nil {
		http.Error(w, "sorry", http.StatusInternalServerError)
	}
}
