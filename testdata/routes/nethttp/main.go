// Command nethttp has muxes inside muxes, middleware of its own, and tables.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"
	"strings"

	"example.com/routes/kitchen"
	"github.com/firebase/genkit/go/core/status"
)

type server struct {
	*kitchen.Kitchen
	prefix string
}

func main() {
	s := &server{Kitchen: kitchen.New(), prefix: "/api"}
	root := http.NewServeMux()
	root.Handle(s.prefix+"/", http.StripPrefix(s.prefix, authenticate(s.routes())))
	root.HandleFunc("/health", health)
	root.HandleFunc("GET /stream/{dish}", s.stream)
	log.Fatal((&http.Server{Addr: kitchen.Address(), Handler: chain(root, recovering, logging)}).ListenAndServe())
}

func (s *server) routes() http.Handler {
	mux := http.NewServeMux()
	for _, r := range []struct {
		method, path string
		handler      handler
	}{
		{http.MethodGet, "/dishes/{dish}", s.find},
		{http.MethodDelete, "/dishes/{dish}", s.remove},
		{http.MethodGet, "/prices/{dish}", s.price},
	} {
		mux.Handle(fmt.Sprintf("%s %s", r.method, r.path), r.handler)
	}
	for name, h := range map[string]http.HandlerFunc{"orders": s.order, "descriptions": s.describe, "stock": s.stock, "ovens": oven} {
		mux.Handle("POST /"+name+"/{dish}", h)
	}
	return mux
}

// A handler leaves its error to one helper.
type handler func(http.ResponseWriter, *http.Request) error

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := h(w, r); err != nil {
		code, message := kitchen.Answer(err)
		writeJSON(w, code, map[string]string{"error": message})
	}
}

func writeJSON(w http.ResponseWriter, code int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(code)
	if err := json.NewEncoder(w).Encode(body); err != nil {
		log.Print(err)
	}
}

func (s *server) find(_ http.ResponseWriter, r *http.Request) error {
	return s.Find(r.PathValue("dish"))
}

func (s *server) price(_ http.ResponseWriter, r *http.Request) error {
	return s.Price(r.PathValue("dish"))
}

func (s *server) remove(w http.ResponseWriter, r *http.Request) error {
	if err := s.Remove(r.PathValue("dish")); err != nil {
		return err
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

func (s *server) order(w http.ResponseWriter, r *http.Request) {
	dish, err := s.Order.Run(r.Context(), r.PathValue("dish"))
	if err != nil {
		message, isPublic := status.PublicMessage(err)
		if !isPublic {
			message = "no order: " + message
		}
		http.Error(w, message, status.Of(err).HTTPCode())
		return
	}
	writeJSON(w, http.StatusCreated, dish)
}

func (s *server) describe(w http.ResponseWriter, r *http.Request) {
	if _, err := s.Describe.Run(r.Context(), r.PathValue("dish")); err != nil {
		http.Error(w, "no words", status.Of(err).HTTPCode())
	}
}

var answers = []struct {
	err  error
	code int
}{{kitchen.ErrNoDish, http.StatusUnprocessableEntity}, {kitchen.ErrLocked, http.StatusLocked}}

// stock gets only the first of the table's errors.
func (s *server) stock(w http.ResponseWriter, r *http.Request) {
	err := s.Find(r.PathValue("dish"))
	if err == nil {
		return
	}
	for _, a := range answers {
		if errors.Is(err, a.err) {
			http.Error(w, a.err.Error(), a.code)
			return
		}
	}
	http.Error(w, "sorry", http.StatusInternalServerError)
}

func oven(_ http.ResponseWriter, r *http.Request) {
	if r.PathValue("dish") == "broken" {
		panic("fire")
	}
}

func (s *server) stream(w http.ResponseWriter, r *http.Request) {
	if r.PathValue("dish") == "locked" {
		http.Error(w, "closed", http.StatusForbidden)
		return
	}
	fmt.Fprint(w, ": open\n\n")
	w.(http.Flusher).Flush()
	for chunk, err := range s.Cook.Stream(r.Context(), r.PathValue("dish")) {
		if err != nil {
			message, _ := status.PublicMessage(err)
			http.Error(w, "error: "+message, status.Of(err).HTTPCode())
			return
		}
		fmt.Fprintf(w, "data: %s\n\n", chunk.Stream)
	}
}

func health(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet {
		w.WriteHeader(http.StatusMethodNotAllowed)
	}
}

func chain(h http.Handler, middleware ...func(http.Handler) http.Handler) http.Handler {
	for i := len(middleware) - 1; i >= 0; i-- {
		h = middleware[i](h)
	}
	return h
}

func authenticate(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.Header.Get("Authorization"), "Bearer ") {
			http.Error(w, "sign in", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func recovering(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer func() {
			if recover() != nil {
				http.Error(w, "we crashed", http.StatusInternalServerError)
			}
		}()
		next.ServeHTTP(w, r)
	})
}

type recorder struct {
	http.ResponseWriter
	code int
}

func (r *recorder) WriteHeader(code int) {
	r.code = code
	r.ResponseWriter.WriteHeader(code)
}

func (r *recorder) Flush() { r.ResponseWriter.(http.Flusher).Flush() }

func logging(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		recorded := &recorder{ResponseWriter: w}
		next.ServeHTTP(recorded, r)
		log.Print(recorded.code)
	})
}
