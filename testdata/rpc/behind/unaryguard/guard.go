// Package unaryguard translates Genkit's errors for Connect.
package unaryguard

import (
	"context"
	"errors"

	"connectrpc.com/connect"
	"github.com/firebase/genkit/go/core/status"
)

func Translate(err error) error {
	if err == nil {
		return nil
	}
	message, _ := status.PublicMessage(err)
	return connect.NewError(connect.Code(status.Of(err).Code()), errors.New(message))
}

func Wrap(next connect.UnaryFunc) connect.UnaryFunc {
	return func(ctx context.Context, req connect.AnyRequest) (connect.AnyResponse, error) {
		answer, err := next(ctx, req)
		return answer, Translate(err)
	}
}
