package answers

import (
	"context"
	"errors"
	"log"
	"net/http"
	"strings"

	"example.com/current/support/store"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func find(name string) error {
	_, err := store.Find(name)
	return err
}

func provider(resp *http.Response) error {
	if resp.StatusCode == http.StatusUnauthorized {
		return status.Errorf(status.ErrUnauthenticated, "our key is refused")
	}
	return nil
}

func sources(g *genkit.Genkit, w http.ResponseWriter, r *http.Request, resp *http.Response) {
	if err := find("soup"); err != nil {
		http.Error(w, "sorry", 500) // want `^this answers NOT_FOUND from find with a constant 500: clients get 500 instead of 404; answer with status.Of\(err\).HTTPCode\(\)$`
	}
	if err := find("soup"); err != nil {
		http.Error(w, "sorry", status.Of(err).HTTPCode())
	}
	if err := store.Open("menu"); err != nil {
		http.Error(w, "sorry", 500)
	}
	if _, err := genkit.Generate(r.Context(), g); err != nil {
		http.Error(w, "sorry", 500)
	}
	if err := provider(resp); err != nil {
		http.Error(w, "sorry", 500)
	}
}

func branches(w http.ResponseWriter) {
	switch err := store.Reserve(0); {
	case err == nil:
	case errors.Is(err, status.ErrInvalidArgument):
		w.WriteHeader(400)
	default:
		w.WriteHeader(500)
	}
	switch err := store.Reserve(0); {
	case err == nil:
	case errors.Is(err, status.ErrUnavailable):
		w.WriteHeader(503)
	default:
		w.WriteHeader(500) // want `answers INVALID_ARGUMENT`
	}
	if err := store.Reserve(0); errors.Is(err, status.ErrInvalidArgument) {
		w.WriteHeader(500) // it is meant
	}
	if err := find("soup"); err != nil {
		if strings.Contains(err.Error(), "no dish") {
			w.WriteHeader(404)
			return
		}
		w.WriteHeader(500)
	}
}

func reply(w http.ResponseWriter, code int) { w.WriteHeader(code) }

func oops(w http.ResponseWriter) { reply(w, http.StatusInternalServerError) }

func fail(w http.ResponseWriter, err error) {
	log.Print(err)
	oops(w) // want `^this answers NOT_FOUND from find with a constant 500`
}

func failUnlessMissing(w http.ResponseWriter, err error) {
	if errors.Is(err, status.ErrNotFound) {
		reply(w, 404)
		return
	}
	oops(w) // want `^this answers INVALID_ARGUMENT from store\.Reserve with a constant 500`
}

func failByDefault(w http.ResponseWriter, code int, err error) {
	if s, ok := status.Classified(err); ok {
		code = s.HTTPCode()
	}
	reply(w, code)
}

func helpers(w http.ResponseWriter) {
	if err := find("soup"); err != nil {
		reply(w, 500) // want `answers NOT_FOUND`
		reply(w, 404)
		oops(w)      // want `answers NOT_FOUND`
		fail(w, err) // want `call: ^fail answers NOT_FOUND`
		failUnlessMissing(w, err)
		failByDefault(w, 500, err)
	}
	failUnlessMissing(w, store.Reserve(0)) // want `call: answers INVALID_ARGUMENT`
}

type server struct {
	find, open *core.Flow[string, string, struct{}]
}

func newServer(g *genkit.Genkit) *server {
	return &server{
		find: genkit.DefineFlow(g, "find", func(_ context.Context, name string) (string, error) { return store.Find(name) }),
		open: genkit.DefineFlow(g, "open", func(_ context.Context, name string) (string, error) { return "", store.Open(name) }),
	}
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if _, err := s.find.Run(r.Context(), "soup"); err != nil {
		oops(w) // want `answers NOT_FOUND`
	}
	if _, err := s.open.Run(r.Context(), "menu"); err != nil {
		oops(w)
	}
}
