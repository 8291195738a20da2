package frameworks

import (
	"context"
	"fmt"

	"example.com/web/kitchen"
	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/sse"
)

type output struct{ Body string }

// A refusal is encoded by huma, and not printed.
type refusal struct{ cause error }

func (r *refusal) Error() string  { return r.cause.Error() }
func (r *refusal) GetStatus() int { return 503 }

func registerHuma(api huma.API) {
	huma.Get(api, "/leaksReturned", func(context.Context, *struct{}) (*output, error) { return nil, kitchen.Cook() }) // want `to a framework that sends it`
	huma.Get(api, "/leaksDetail", func(context.Context, *struct{}) (*output, error) {
		return nil, huma.Error503ServiceUnavailable("sorry", kitchen.Cook()) // want `non-public text`
	})
	huma.Get(api, "/leaksMessage", func(context.Context, *struct{}) (*output, error) {
		return nil, huma.Error502BadGateway(kitchen.Cook().Error()) // want `non-public text`
	})
	huma.Get(api, "/leaksNewError", func(context.Context, *struct{}) (*output, error) {
		return nil, huma.NewError(503, "sorry", kitchen.Cook()) // want `non-public text`
	})
	huma.Get(api, "/leaksBody", func(context.Context, *struct{}) (*output, error) { return &output{Body: kitchen.Cook().Error()}, nil }) // want `into the result`
	huma.Get(api, "/fixed", func(context.Context, *struct{}) (*output, error) {
		return nil, huma.Error503ServiceUnavailable("sorry")
	})
	huma.Get(api, "/answers", func(context.Context, *struct{}) (*output, error) { return nil, &refusal{kitchen.Cook()} })
	huma.Get(api, "/hides", func(context.Context, *struct{}) (*output, error) {
		if err := kitchen.Find(); err != nil {
			return nil, huma.Error500InternalServerError("sorry") // want `with a constant 500: clients get 500 instead of 404`
		}
		return nil, nil
	})
	huma.Get(api, "/keeps", func(context.Context, *struct{}) (*output, error) {
		if err := kitchen.Find(); err != nil {
			return nil, huma.Error404NotFound("sorry")
		}
		return nil, nil
	})
	huma.Get(api, "/leaksStream", func(context.Context, *struct{}) (*huma.StreamResponse, error) {
		return &huma.StreamResponse{Body: func(c huma.Context) { fmt.Fprint(c.BodyWriter(), kitchen.Cook()) }}, nil // want `non-public text`
	})
	events := huma.Operation{Method: "GET", Path: "/leaksEvent"}
	sse.Register(api, events, map[string]any{"message": ""}, func(_ context.Context, _ *struct{}, send sse.Sender) {
		send.Data(kitchen.Cook().Error()) // want `non-public text`
	})
}

// unregistered has the shape of a handler, and is none.
func unregistered(context.Context, *struct{}) (*output, error) { return nil, kitchen.Cook() }
