// Package orders calls the helpers, as its importer does.
package orders

import (
	"encoding/json"
	"net/http"

	"example.com/places/web"
	"github.com/firebase/genkit/go/genkit"
)

// Take answers an order.
func Take(g *genkit.Genkit, w http.ResponseWriter, r *http.Request) {
	var dish string
	if err := json.NewDecoder(r.Body).Decode(&dish); err != nil {
		web.Answer(w, http.StatusBadRequest, err)
		return
	}
	if _, err := genkit.Generate(r.Context(), g); err != nil {
		web.Fail(w, err)                          // want `call: ^web.Fail sends`
		web.Answer(w, http.StatusBadGateway, err) // want `^web.Answer sends`
		web.Say(w, err.Error())                   // want `^web.Say sends`
	}
}
