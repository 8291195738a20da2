// Command places calls helpers that have a mistake. baseline.json holds its findings where they stand at the calls.
package main

import (
	"context"
	"net/http"

	"example.com/places/again"
	"example.com/places/orders"
	"example.com/places/plugin"
	"example.com/places/web"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func find() error { return status.PublicErrorf(status.ErrNotFound, "no dish") }

func main() {
	g := genkit.Init(context.Background())
	genkit.DefineModel(g, "own", nil, plugin.Generate) // want `call: ^this HTTP failure leaves the model`
	http.Handle("/soup", genkit.Handler(genkit.DefineFlow(g, "soup", func(context.Context, string) (string, error) {
		return "soup", again.Once(find) // want `call: ^again.Once drops`
	})))
	http.Handle("/wine", genkit.Handler(genkit.DefineFlow(g, "wine", func(context.Context, string) (string, error) {
		return "wine", again.Once(func() error { return find() }) // want `call: ^again.Once drops`
	})))
	http.Handle("/tea", genkit.Handler(genkit.DefineFlow(g, "tea", func(ctx context.Context, _ string) (string, error) {
		return genkit.GenerateText(ctx, g)
	})))
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		orders.Take(g, w, r)
		err := again.Thrice(func() error { // want `call: ^again.Thrice tries`
			_, err := genkit.Generate(r.Context(), g, ai.WithPrompt("A dish"))
			return err
		})
		if err != nil {
			web.Fail(w, err) // want `call: ^web.Fail sends`
		}
	})
}
