// Library is a layered service. Only this package knows what lies behind each port.
package main

import (
	"context"
	"log"
	"net/http"

	"example.com/library/guarded"
	"example.com/library/llm"
	"example.com/library/memory"
	"example.com/library/port"
	"example.com/library/service"
	"example.com/library/web"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

func main() {
	log.Fatal(http.ListenAndServe("localhost:8080", routes(genkit.Init(context.Background()), new(bool))))
}

func routes(g *genkit.Genkit, offline *bool) http.Handler {
	books := guarded.Logged[port.Book](memory.Books{"1": {ID: "1", Title: "Emma"}})
	s := &service.Service{Books: books, Members: guarded.Logged[port.Member](memory.Members{Offline: offline}), Writer: llm.New(g, books), Admit: admit}
	s.AddRule("short", func(book port.Book) error {
		if len(book.Title) > 9 {
			return status.PublicErrorf(status.ErrOutOfRange, "the title is too long")
		}
		return nil
	})

	var library port.Library = s
	genkit.DefineFlow(g, "describe", library.Describe)
	genkit.DefineFlow(g, "add", library.Add)
	genkit.DefineFlow(g, "lend", func(ctx context.Context, id string) (string, error) { return library.Lend(ctx, id) })
	mux := http.NewServeMux()
	for _, flow := range genkit.ListFlows(g) {
		mux.Handle("POST /"+flow.Name(), genkit.Handler(flow))
	}
	mux.Handle("GET /books/{id}", web.Handler{Titles: s})
	return mux
}

func admit(id string) error {
	if id == "rare" {
		return status.Errorf(status.ErrPermissionDenied, "reading room only")
	}
	return nil
}
