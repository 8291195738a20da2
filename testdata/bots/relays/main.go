package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"

	"example.com/bots/relays/adapters"
	"example.com/bots/relays/port"
	"github.com/firebase/genkit/go/genkit"
)

func main() {
	g, hub := genkit.Init(context.Background()), new(adapters.Hub)
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		s := &port.Service{G: g, Room: adapters.Discord{}, Screen: adapters.Terminal{}, Feed: adapters.Events{W: w}, OnFailure: hub.Broadcast}
		s.OnNote = func(text string) { log.Print(text) }
		s.Answer(r.Context())
		s.Stream(r.Context(), func(text string) { io.WriteString(w, text) }, func(text string) { log.Print(text) })
		for line := range s.Lines(r.Context()) {
			fmt.Fprintln(w, line) // want `^this sends the non-public text`
		}
		for line := range s.Apologies(r.Context()) {
			fmt.Fprintln(w, line)
		}
		io.Copy(w, s.Body(r.Context()))
	})
}
