// Package bylogrus logs with logrus, but no error yet.
package bylogrus

import (
	"net/http"

	"example.com/web/kitchen"
	"github.com/sirupsen/logrus"
)

func Serve(w http.ResponseWriter, _ *http.Request) {
	logrus.Info("cooking")
	if err := kitchen.Cook(); err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
	}
}
