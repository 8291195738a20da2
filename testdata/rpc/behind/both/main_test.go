package main

import (
	"net/http/httptest"
	"testing"

	"connectrpc.com/connect"
	"google.golang.org/protobuf/types/known/wrapperspb"
)

func TestClients(t *testing.T) {
	server := httptest.NewServer(routes())
	defer server.Close()
	client := func(method string) *connect.Client[wrapperspb.StringValue, wrapperspb.StringValue] {
		return connect.NewClient[wrapperspb.StringValue, wrapperspb.StringValue](server.Client(), server.URL+"/echo.Echo/"+method)
	}
	if _, err := client("Say").CallUnary(t.Context(), connect.NewRequest(wrapperspb.String("pizza"))); connect.CodeOf(err) != connect.CodeNotFound {
		t.Errorf("unary: got %v", err)
	}
	stream, err := client("Recite").CallServerStream(t.Context(), connect.NewRequest(wrapperspb.String("pizza")))
	if err != nil {
		t.Fatal(err)
	}
	defer stream.Close()
	if stream.Receive() || connect.CodeOf(stream.Err()) != connect.CodeNotFound {
		t.Errorf("stream: got %v", stream.Err())
	}
}
