// Command served leaves the answers to Genkit's handler.
package main

import (
	"context"
	"log"
	"net/http"

	"example.com/routes/kitchen"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
	"github.com/firebase/genkit/go/genkit/exp"
)

func main() {
	k := kitchen.New()
	for _, flow := range genkit.ListFlows(k.G) {
		http.HandleFunc("POST /"+flow.Name(), genkit.Handler(flow))
	}
	http.Handle("POST /members/order", genkit.Handler(k.Order, genkit.WithContextProviders(member)))
	for _, route := range exp.FlowRoutes(k.Order) {
		http.Handle(route.Pattern(), route.Handler())
	}
	order := genkit.HandlerFunc(k.Order)
	http.HandleFunc("POST /own/order", func(w http.ResponseWriter, r *http.Request) {
		if err := order(w, r); err != nil {
			http.Error(w, "no", status.Of(err).HTTPCode())
		}
	})
	log.Fatal(http.ListenAndServe(kitchen.Address(), nil))
}

func member(_ context.Context, r core.RequestData) (core.ActionContext, error) {
	if r.Headers["authorization"] == "" {
		return nil, status.PublicErrorf(status.ErrUnauthenticated, "members only")
	}
	return core.ActionContext{}, nil
}
