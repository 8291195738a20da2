// Package client hands its predicate only errors of its own, which have no status.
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

func Exists(url string) bool { return !IsGone(get(url)) }
