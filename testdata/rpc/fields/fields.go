// Package fields leaks in the field of a response.
package fields

import (
	"context"

	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
	"google.golang.org/grpc"
	"google.golang.org/grpc/interop/grpc_testing"
)

// A teller answers a failure in a field of its response, with a nil error.
type teller struct {
	grpc_testing.UnimplementedTestServiceServer
	g *genkit.Genkit
}

func (t teller) UnaryCall(ctx context.Context, _ *grpc_testing.SimpleRequest) (*grpc_testing.SimpleResponse, error) {
	if _, err := genkit.Generate(ctx, t.g); err != nil {
		return &grpc_testing.SimpleResponse{Username: err.Error()}, nil // want `^this puts the non-public text of the error from genkit.Generate into the result`
	}
	return new(grpc_testing.SimpleResponse), nil
}

func (t teller) CacheableUnaryCall(ctx context.Context, _ *grpc_testing.SimpleRequest) (*grpc_testing.SimpleResponse, error) {
	if _, err := genkit.Generate(ctx, t.g); err != nil {
		message, _ := status.PublicMessage(err)
		return &grpc_testing.SimpleResponse{Username: message}, nil
	}
	return new(grpc_testing.SimpleResponse), nil
}

func serveTeller(s *grpc.Server) { grpc_testing.RegisterTestServiceServer(s, teller{}) }
