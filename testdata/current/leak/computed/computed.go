// Package computed withholds the text of a server's failure by a condition that is computed.
package computed

import (
	"net/http"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

var g *genkit.Genkit

func byClass(w http.ResponseWriter, code int, err error) {
	if code/100 == 4 {
		http.Error(w, err.Error(), code) // want `^this sends the non-public text of the error from genkit\.GenerateText`
		return
	}
	http.Error(w, "sorry", code)
}

func byCopy(w http.ResponseWriter, code int, err error) {
	shown := err
	if code < 500 {
		http.Error(w, shown.Error(), code) // want `^this sends the non-public text of the error from genkit\.GenerateText`
		return
	}
	http.Error(w, "sorry", code)
}

func byClosure(w http.ResponseWriter, code int, err error) {
	isTheirs := func() bool { return code-500 < 0 }
	if isTheirs() {
		http.Error(w, err.Error(), code) // want `^this sends the non-public text of the error from genkit\.GenerateText`
		return
	}
	http.Error(w, "sorry", code)
}

func serverErrors(w http.ResponseWriter, r *http.Request) {
	if _, err := genkit.GenerateText(r.Context(), g, ai.WithPrompt("A poem")); err != nil {
		byClass(w, 500, err)
		byCopy(w, 500, err)
		byClosure(w, 500, err)
	}
}

func clientErrors(w http.ResponseWriter, r *http.Request) {
	if _, err := genkit.GenerateText(r.Context(), g, ai.WithPrompt("A poem")); err != nil {
		byClass(w, 400, err)   // want `call: byClass sends the non-public text`
		byCopy(w, 400, err)    // want `call: byCopy sends the non-public text`
		byClosure(w, 400, err) // want `call: byClosure sends the non-public text`
	}
}

func byMethodValue(w http.ResponseWriter, r *http.Request) {
	if _, err := genkit.GenerateText(r.Context(), g, ai.WithPrompt("A poem")); err != nil {
		text := err.Error
		http.Error(w, text(), 500) // want `sends the non-public text`
	}
}
