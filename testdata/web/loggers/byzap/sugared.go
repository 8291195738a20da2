package byzap

import (
	"net/http"

	"example.com/web/kitchen"
	"go.uber.org/zap"
)

func Serve(w http.ResponseWriter, sugared *zap.SugaredLogger, orderID int) {
	sugared.Infow("cooking", "order", orderID)
	if err := kitchen.Cook(); err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
	}
}
