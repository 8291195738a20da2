// Package byzerolog logs with zerolog, but no error yet.
package byzerolog

import (
	"net/http"

	"example.com/web/kitchen"
	"github.com/rs/zerolog/log"
)

func Serve(w http.ResponseWriter, _ *http.Request) {
	log.Info().Msg("cooking")
	if err := kitchen.Cook(); err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
	}
}
