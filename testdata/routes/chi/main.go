// Command chi has groups, subrouters and mounts.
package main

import (
	"log"
	"net/http"

	"example.com/routes/kitchen"
	"github.com/firebase/genkit/go/genkit"
	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/go-chi/render"
)

func main() {
	k := kitchen.New()
	r := chi.NewRouter()
	r.Use(middleware.RequestID, middleware.Recoverer)
	r.Get("/ovens/{dish}", func(_ http.ResponseWriter, r *http.Request) {
		if chi.URLParam(r, "dish") == "broken" {
			panic("fire")
		}
	})
	r.Route("/v1", func(r chi.Router) {
		r.Route("/dishes/{dish:[a-z]+}", func(r chi.Router) {
			r.Get("/", answering(k.Find))
			r.With(authenticate).Delete("/", answering(k.Remove))
		})
		r.Group(func(r chi.Router) {
			r.Use(authenticate)
			r.Method(http.MethodPost, "/order", genkit.Handler(k.Order))
		})
		r.Mount("/prices", prices(k))
	})
	legacy := http.NewServeMux()
	legacy.Handle("GET /old/{dish}", answering(func(string) error { return kitchen.ErrLocked }))
	r.Mount("/old", legacy)
	log.Fatal(http.ListenAndServe(kitchen.Address(), r))
}

type failure struct {
	code int
	Text string `json:"text"`
}

func (f *failure) Render(_ http.ResponseWriter, r *http.Request) error {
	render.Status(r, f.code)
	return nil
}

func prices(k *kitchen.Kitchen) chi.Router {
	r := chi.NewRouter()
	r.Get("/{dish}", func(w http.ResponseWriter, r *http.Request) {
		if err := k.Price(chi.URLParam(r, "dish")); err != nil {
			code, text := kitchen.Answer(err)
			_ = render.Render(w, r, &failure{code, text})
		}
	})
	return r
}

func answering(do func(dish string) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := do(chi.URLParam(r, "dish")); err != nil {
			code, message := kitchen.Answer(err)
			render.Status(r, code)
			render.PlainText(w, r, message)
		}
	}
}

func authenticate(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") == "" {
			http.Error(w, "sign in", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}
