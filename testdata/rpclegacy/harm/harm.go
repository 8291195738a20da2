// Package harm makes the mistakes that have a fix on a Genkit with no core/status. Its test prints what they do.
package harm

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/genkit"
	"google.golang.org/grpc/codes"
	health "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"
)

func defineModels(g *genkit.Genkit, client health.HealthClient, address string) {
	genkit.DefineModel(g, "test/grpc", nil, func(ctx context.Context, _ *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		_, err := client.Check(ctx, &health.HealthCheckRequest{}) // want `classify it with core.NewError and the status of the same name`
		if err != nil {
			return nil, fmt.Errorf("acme: %w", err)
		}
		return &ai.ModelResponse{}, nil
	})
	genkit.DefineModel(g, "test/plain", nil, func(ctx context.Context, _ *ai.ModelRequest, _ ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		resp, err := http.Get(address)
		if err != nil {
			return nil, err
		}
		defer resp.Body.Close()
		if resp.StatusCode != http.StatusOK {
			return nil, fmt.Errorf("acme answered %d", resp.StatusCode) // want `core.StatusFromHTTPCode\(code\), but a 408 with core.DEADLINE_EXCEEDED`
		}
		return &ai.ModelResponse{}, nil
	})
}

func serveFlow(g *genkit.Genkit, prices map[int]int) http.Handler {
	flow := genkit.DefineFlow(g, "price", func(ctx context.Context, dish string) (int, error) {
		if dish == "" {
			return 0, core.NewError(core.INTERNAL, "no dish") // want `rejects its input with INTERNAL: clients get 500 instead of 400; use core.NewError with core.INVALID_ARGUMENT`
		}
		if len(dish) > 10 {
			return 0, status.Error(codes.OutOfRange, "100% too long") // want `use core.NewError with core.OUT_OF_RANGE`
		}
		number, err := strconv.Atoi(dish)
		if err != nil {
			return 0, fmt.Errorf("dish: %w", err) // want `rejects its input`
		}
		price, ok := prices[number]
		if !ok {
			return 0, errors.New("no such dish") // want `use core.NewError with core.NOT_FOUND`
		}
		return price, nil
	})
	return genkit.Handler(flow, genkit.WithContextProviders(func(_ context.Context, req core.RequestData) (core.ActionContext, error) {
		if req.Headers["authorization"] == "" {
			return nil, errors.New("no token") // want `use core.NewError with core.UNAUTHENTICATED`
		}
		return nil, nil
	}))
}
