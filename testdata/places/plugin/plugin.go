// Package plugin has a model that another package defines.
package plugin

import (
	"context"
	"fmt"
	"net/http"

	"github.com/firebase/genkit/go/ai"
)

// Generate asks the provider.
func Generate(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
	resp, err := http.Get("http://localhost/model")
	if err != nil {
		return nil, err
	}
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("refused with %d", resp.StatusCode) // want `^this HTTP failure leaves the model`
	}
	return new(ai.ModelResponse), nil
}
