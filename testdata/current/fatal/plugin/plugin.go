// Package plugin is middleware for others to use.
package plugin

import (
	"context"
	"log"

	"github.com/firebase/genkit/go/ai"
)

func Strict(next ai.ModelFunc) ai.ModelFunc {
	return func(ctx context.Context, req *ai.ModelRequest, stream ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		resp, err := next(ctx, req, stream)
		if err != nil {
			log.Fatal(err) // want `in the model: one request would end the server`
		}
		return resp, nil
	}
}
