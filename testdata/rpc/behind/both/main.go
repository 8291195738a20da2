// This program differs from ../unary in that its interceptor wraps streams too.
package main

import (
	"context"
	"net/http"

	"connectrpc.com/connect"
	"example.com/rpc/behind/streamguard"
	"example.com/rpc/behind/unaryguard"
	"example.com/rpc/gen/echov1"
	"example.com/rpc/menu"
	"google.golang.org/protobuf/types/known/wrapperspb"
)

func say(_ context.Context, req *echov1.Request) (*echov1.Response, error) {
	return nil, menu.Find(req.Msg.Value)
}

func recite(_ context.Context, req *echov1.Request, _ *connect.ServerStream[wrapperspb.StringValue]) error {
	return menu.Find(req.Msg.Value)
}

func routes() *http.ServeMux {
	mux, guarded := http.NewServeMux(), connect.WithInterceptors(streamguard.Interceptor{UnaryInterceptorFunc: unaryguard.Wrap})
	mux.Handle("/echo.Echo/Say", connect.NewUnaryHandler("/echo.Echo/Say", say, guarded))
	mux.Handle("/echo.Echo/Recite", connect.NewServerStreamHandler("/echo.Echo/Recite", recite, guarded))
	return mux
}

func main() { routes() }
