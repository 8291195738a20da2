// Package headers answers a failure with 200.
package headers

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"net/http"

	"github.com/firebase/genkit/go/genkit"
)

type server struct{ g *genkit.Genkit }

func (s server) early(w http.ResponseWriter, r *http.Request) {
	w.WriteHeader(http.StatusOK)
	text, err := genkit.GenerateText(r.Context(), s.g)
	if err != nil {
		http.Error(w, "sorry", http.StatusBadGateway) // want `^the header has been sent before, so the HTTP code for the error from genkit.GenerateText is lost: the failure passes for a success`
		return
	}
	fmt.Fprintln(w, text)
}

func (s server) late(w http.ResponseWriter, r *http.Request) {
	text, err := genkit.GenerateText(r.Context(), s.g)
	if err != nil {
		http.Error(w, "sorry", http.StatusBadGateway)
		return
	}
	w.WriteHeader(http.StatusOK)
	fmt.Fprintln(w, text)
}

func (s server) encodesFirst(w http.ResponseWriter, r *http.Request) {
	json.NewEncoder(w).Encode("started")
	if _, err := genkit.Generate(r.Context(), s.g); err != nil {
		w.WriteHeader(http.StatusBadGateway) // want `^the header has been sent before`
	}
}

func (s server) encodesToBuffer(w http.ResponseWriter, r *http.Request) {
	json.NewEncoder(new(bytes.Buffer)).Encode("started")
	if _, err := genkit.Generate(r.Context(), s.g); err != nil {
		w.WriteHeader(http.StatusBadGateway)
	}
}

func begin(w http.ResponseWriter) { fmt.Fprint(w, "<html>") }

func fail(w http.ResponseWriter, code int) { w.WriteHeader(code) }

func (s server) inHelpers(w http.ResponseWriter, r *http.Request) {
	begin(w)
	if _, err := genkit.Generate(r.Context(), s.g); err != nil {
		fail(w, http.StatusBadGateway) // want `^the header has been sent before`
	}
}

func (s server) sendsEvent(w http.ResponseWriter, r *http.Request) {
	begin(w)
	if _, err := genkit.Generate(r.Context(), s.g); err != nil {
		fmt.Fprint(w, "event: error\n\n")
	}
}

func (s server) onlyLogs(w http.ResponseWriter, r *http.Request) {
	text, err := genkit.GenerateText(r.Context(), s.g) // want `^the error from genkit.GenerateText is only logged: the client is told of a success, with that result left empty`
	if err != nil {
		log.Print(err)
		return
	}
	fmt.Fprintln(w, text)
}

func logAndFail(w http.ResponseWriter, err error) {
	log.Print(err)
	fail(w, http.StatusBadGateway)
}

func (s server) logsAndAnswers(w http.ResponseWriter, r *http.Request) {
	text, err := genkit.GenerateText(r.Context(), s.g)
	if err != nil {
		logAndFail(w, err)
		return
	}
	fmt.Fprintln(w, text)
}

func (s server) breaksOff(w http.ResponseWriter, r *http.Request) {
	for value, err := range genkit.GenerateStream(r.Context(), s.g) { // want `is only logged: the client is told of a success`
		if err != nil {
			log.Print(err)
			break
		}
		fmt.Fprintf(w, "data: %s\n\n", value.Chunk.Text())
	}
	fmt.Fprint(w, "data: [DONE]\n\n")
}

func (s server) tellsOfBreak(w http.ResponseWriter, r *http.Request) {
	for value, err := range genkit.GenerateStream(r.Context(), s.g) {
		if err != nil {
			fmt.Fprint(w, "event: error\n\n")
			break
		}
		fmt.Fprintf(w, "data: %s\n\n", value.Chunk.Text())
	}
	fmt.Fprint(w, "data: [DONE]\n\n")
}
