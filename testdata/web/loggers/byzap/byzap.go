// Package byzap logs with zap, but no error yet.
package byzap

import (
	"net/http"

	"example.com/web/kitchen"
	"go.uber.org/zap"
)

type Server struct{ log *zap.Logger }

func (s Server) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	s.log.Info("cooking")
	if err := kitchen.Cook(); err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
	}
}
