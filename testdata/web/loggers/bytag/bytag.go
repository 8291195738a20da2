// Package bytag prints its log under a tag.
package bytag

import (
	"fmt"
	"net/http"

	"example.com/web/kitchen"
)

func Stop(err error) { fmt.Printf("[kitchen] stopped: %v\n", err) }

func Serve(w http.ResponseWriter, orderID int) {
	fmt.Printf("[kitchen] cooking %d\n", orderID)
	if err := kitchen.Cook(); err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
	}
}
