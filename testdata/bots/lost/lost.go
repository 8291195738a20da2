// Package lost sends errors that are encoded, or that cannot be followed.
package lost

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"reflect"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

type server struct {
	g       *genkit.Genkit
	results chan any
}

type problem struct{ Cause error }

func respond(w http.ResponseWriter, code int, body any) {
	w.WriteHeader(code)
	json.NewEncoder(w).Encode(body)
}

func (s server) encoded(w http.ResponseWriter, r *http.Request) {
	if _, err := genkit.Generate(r.Context(), s.g); err != nil {
		json.NewEncoder(w).Encode(err)                             // want `^this sends the non-public text of the error from genkit.Generate`
		json.NewEncoder(w).Encode(fmt.Errorf("generate: %w", err)) // that is {}
		respond(w, http.StatusBadGateway, problem{err})            // want `^respond sends`
		respond(w, http.StatusBadGateway, problem{fmt.Errorf("generate: %w", err)})
	}
}

func (s server) finishMessage(w http.ResponseWriter, r *http.Request) {
	resp, err := genkit.Generate(r.Context(), s.g)
	if resp != nil && err != nil {
		fmt.Fprintln(w, resp.FinishMessage) // want `sends the non-public text`
	}
	if resp != nil && err == nil {
		fmt.Fprintln(w, resp.FinishMessage)
	}
}

func (s server) unfollowed(w http.ResponseWriter, r *http.Request) {
	err, ok := (<-s.results).(error)
	switch {
	case !ok:
	case r.Method == http.MethodGet:
		http.Error(w, err.Error(), http.StatusInternalServerError) // want `^this sends the text of the error from a type assertion: clients read internal details`
	case r.Method == http.MethodPut:
		respond(w, http.StatusBadGateway, err.Error()) // want `^respond sends the text`
	case r.Method == http.MethodPatch:
		w.WriteHeader(http.StatusServiceUnavailable)
		fmt.Fprintln(w, err) // want `^this sends the text`
	default:
		http.Error(w, err.Error(), http.StatusBadRequest)
	}
}

func call(target any, method string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		out := reflect.ValueOf(target).MethodByName(method).Call([]reflect.Value{reflect.ValueOf(r.Context())})
		if err, ok := out[1].Interface().(error); ok {
			http.Error(w, err.Error(), http.StatusBadRequest)
		}
	}
}

func run(flow any) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		out := reflect.ValueOf(flow).MethodByName("Run").Call([]reflect.Value{reflect.ValueOf(r.Context()), reflect.ValueOf("")})
		if err, ok := out[1].Interface().(error); ok {
			http.Error(w, err.Error(), http.StatusBadRequest) // want `^this sends the non-public text of the error from Run`
		}
	}
}

func routes(g *genkit.Genkit) {
	flow := genkit.DefineFlow[string, string](g, "echo", nil)
	http.Handle("/run", run(flow))
	http.Handle("/call", call(flow, http.DefaultClient.Timeout.String()))
}

func (s server) callsIterator(w http.ResponseWriter, r *http.Request) {
	genkit.GenerateStream(r.Context(), s.g)(func(value *ai.ModelStreamValue, err error) bool {
		if err != nil {
			fmt.Fprintln(w, err) // want `^this sends the non-public text of the error from genkit.GenerateStream`
			return false
		}
		fmt.Fprintln(w, value.Chunk.Text())
		return true
	})
}

// Only -leak.all reports an error that has no status.
func (s server) readsFile(w http.ResponseWriter, r *http.Request) {
	if _, err := os.ReadFile(r.FormValue("name")); err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
	}
}

type report struct{ Text, Problem string }

func (s server) run(ctx context.Context) (*report, error) {
	text, err := genkit.GenerateText(ctx, s.g)
	if err != nil {
		return &report{Problem: err.Error()}, fmt.Errorf("run: %w", err)
	}
	return &report{Text: text}, nil
}

func (s server) sendsReport(w http.ResponseWriter, r *http.Request) {
	got, err := s.run(r.Context())
	if err != nil {
		fmt.Fprintln(w, got.Problem) // want `sends the non-public text`
		return
	}
	fmt.Fprintln(w, got.Problem)
}
