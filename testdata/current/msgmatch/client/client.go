// Package client never meets a status, so the texts that it matches are its own.
package client

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/firebase/genkit/go/ai"
)

var _ ai.Tool

func get(url string) error {
	resp, err := http.Get(url)
	if err == nil && resp.StatusCode != http.StatusOK {
		return fmt.Errorf("status %d", resp.StatusCode)
	}
	return err
}

func IsGone(err error) bool { return strings.Contains(err.Error(), "404") }
