package imports

import (
	"github.com/firebase/genkit/go/core"
	"google.golang.org/grpc/status"
)

var grpcError = status.Errorf(5, "%v", core.NewError(core.NOT_FOUND, "x")) // want `deprecated`
