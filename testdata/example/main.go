// Bistro takes orders and recommends wines. It has one of each mistake that statuslint finds.
package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"os"
	"strings"

	"example.com/bistro/chef"
	"example.com/bistro/menu"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func main() {
	g := genkit.Init(context.Background(), genkit.WithDefaultModel("chef/house"))
	chef.Define(g, "chef/house", os.Getenv("CHEF_URL"))
	log.Fatal(http.ListenAndServe("localhost:8080", routes(g)))
}

func routes(g *genkit.Genkit) *http.ServeMux {
	defineFlows(g)
	defineTools(g)
	mux := http.NewServeMux()
	for _, flow := range genkit.ListFlows(g) {
		mux.Handle("POST /"+flow.Name(), genkit.Handler(flow))
	}
	mux.HandleFunc("GET /stock/{dish}", stock)
	return mux
}

// stock tells whether a dish can be ordered.
func stock(w http.ResponseWriter, r *http.Request) {
	dish, err := menu.Find(r.PathValue("dish"))
	if err != nil && strings.Contains(err.Error(), "no such dish") {
		http.NotFound(w, r)
		return
	}
	if err := menu.Take(dish, 1); err != nil {
		http.Error(w, err.Error(), core.HTTPStatusCode(status.Of(err)))
		return
	}
	fmt.Fprintln(w, "in stock")
}
