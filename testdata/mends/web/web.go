// Package web imports nothing of Genkit.
package web

import (
	"encoding/json"
	"log/slog"
	"net/http"
)

// A Site answers requests.
type Site struct{ Log *slog.Logger }

// Fail answers with an error.
func (s Site) Fail(w http.ResponseWriter, err error) {
	http.Error(w, "no dish: "+err.Error(), http.StatusBadGateway)
}

// Send answers with a dish.
func (site Site) Send(w http.ResponseWriter, dish string) {
	if err := json.NewEncoder(w).Encode(dish); err != nil {
		site.Log.Warn("not sent", "dish", dish, "err", err)
	}
}
