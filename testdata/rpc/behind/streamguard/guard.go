// Package streamguard translates the errors of streams.
package streamguard

import (
	"context"

	"connectrpc.com/connect"
	"example.com/rpc/behind/unaryguard"
)

type Interceptor struct{ connect.UnaryInterceptorFunc }

func (Interceptor) WrapStreamingHandler(next connect.StreamingHandlerFunc) connect.StreamingHandlerFunc {
	return func(ctx context.Context, conn connect.StreamingHandlerConn) error {
		return unaryguard.Translate(next(ctx, conn))
	}
}
