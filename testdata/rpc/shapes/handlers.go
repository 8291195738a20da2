package shapes

import (
	"context"
	"errors"
	"fmt"
	"os"

	"example.com/rpc/menu"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	health "google.golang.org/grpc/health/grpc_health_v1"
	grpcstatus "google.golang.org/grpc/status"
)

func translate(err error) error {
	message, _ := status.PublicMessage(err)
	return grpcstatus.Error(codes.Code(status.Of(err).Code()), message)
}

func internal(err error) error { return grpcstatus.Errorf(codes.Internal, "failed: %v", err) } // want `^grpcstatus\.Errorf answers NOT_FOUND from menu\.Find with Internal`

func onlyMissingFiles(err error) error {
	if errors.Is(err, os.ErrNotExist) {
		return grpcstatus.Error(codes.NotFound, "no file")
	}
	return grpcstatus.Error(codes.Internal, "failed") // want `^grpcstatus\.Error answers NOT_FOUND from menu\.Find with Internal`
}

func missingDishes(err error) error {
	if errors.Is(err, status.ErrNotFound) {
		return grpcstatus.Error(codes.NotFound, "no dish")
	}
	return grpcstatus.Error(codes.Internal, "failed")
}

var errSorry = grpcstatus.Error(codes.Internal, "sorry")

type withStatus struct{ cause error }

func (e withStatus) Error() string                  { return "no dish" }
func (e withStatus) Unwrap() error                  { return e.cause }
func (e withStatus) GRPCStatus() *grpcstatus.Status { return grpcstatus.New(codes.NotFound, "no dish") }

type kitchen struct {
	health.UnimplementedHealthServer
	g    *genkit.Genkit
	flow *core.Flow[string, string, struct{}]
}

func (k *kitchen) Check(ctx context.Context, req *health.HealthCheckRequest) (*health.HealthCheckResponse, error) {
	if err := menu.Find(req.Service); err != nil {
		switch len(req.Service) {
		case 0:
			return nil, translate(err)
		case 1:
			return nil, fmt.Errorf("check: %w", err) // want `the handler returns NOT_FOUND`
		case 2:
			return nil, withStatus{err}
		case 3:
			return nil, internal(err) // want `^internal puts the non-public text` `call: ^internal answers NOT_FOUND`
		case 4:
			return nil, onlyMissingFiles(err) // want `call: ^onlyMissingFiles answers NOT_FOUND`
		case 5:
			return nil, missingDishes(err)
		}
		return nil, errSorry // want `answers NOT_FOUND from menu.Find with Internal`
	}
	if err := menu.FindPublicly(req.Service); err != nil {
		return nil, grpcstatus.Error(codes.NotFound, err.Error())
	}
	if err := menu.Open(req.Service); err != nil {
		return nil, errSorry // the server is to blame
	}
	if _, err := os.Stat(req.Service); err != nil {
		return nil, internal(err)
	}
	if _, err := genkit.Generate(ctx, k.g); err != nil {
		return nil, grpcstatus.Error(codes.Internal, "the model has failed")
	}
	_, err := k.flow.Run(ctx, req.Service)
	return nil, err // want `the handler returns the status from flow.Run`
}

func (k *kitchen) Watch(req *health.HealthCheckRequest, _ health.Health_WatchServer) error {
	return menu.FindPublicly(req.Service) // want `clients get Unknown;`
}

func (k *kitchen) List(context.Context, *health.HealthListRequest) (_ *health.HealthListResponse, err error) {
	defer func() {
		if err != nil {
			err = translate(err)
		}
	}()
	return nil, menu.Find("")
}

func serve(g *genkit.Genkit) {
	flow := genkit.DefineFlow(g, "over gRPC", func(ctx context.Context, dish string) (string, error) {
		if dish == "" {
			return "", grpcstatus.Error(codes.InvalidArgument, "no dish") // the handler passes it on
		}
		if len(dish) > 10 {
			return "", errors.New("too long") // want `the handler in Check cannot tell it from a failure of the server`
		}
		return dish, nil
	})
	health.RegisterHealthServer(grpc.NewServer(), &kitchen{g: g, flow: flow})
}
