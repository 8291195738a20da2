// Command upgrade is a service in Genkit's old API. It prints what its clients get.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/genkit"
)

func main() {
	g := genkit.Init(context.Background())
	slog.SetDefault(slog.New(slog.NewTextHandler(io.Discard, nil)))
	b := newBank(g)
	pay := genkit.DefineFlow(g, "pay", b.pay)
	genkit.DefineFlow(g, "advise", b.advise)

	mux := http.NewServeMux()
	for _, flow := range genkit.ListFlows(g) {
		mux.Handle("POST /"+flow.Name(), genkit.Handler(flow))
	}
	mux.Handle("POST /members/pay", genkit.Handler(pay, genkit.WithContextProviders(member)))
	mux.HandleFunc("POST /own/pay", func(w http.ResponseWriter, r *http.Request) {
		var body struct{ Data payment }
		_ = json.NewDecoder(r.Body).Decode(&body)
		switch _, err := b.pay(r.Context(), body.Data); {
		case errors.Is(err, os.ErrNotExist):
			http.Error(w, "no ledger", http.StatusGone)
		case err != nil:
			http.Error(w, "not paid", http.StatusBadRequest)
		}
	})
	for path, readsStatus := range map[string]bool{"POST /own/advise": true, "POST /own/advise/plain": false} {
		mux.HandleFunc(path, ownAdvice(b, readsStatus))
	}

	bodies := []string{`{`, `{"data": 5}`, `{"data": {"account": "ann", "cents": -1}}`, `{"data": {"account": "ann", "cents": 5000}}`}
	for _, account := range strings.Fields("ann nobody frozen closed ledger broken late retired amended literal shared counted again busy guest x") {
		bodies = append(bodies, fmt.Sprintf(`{"data": {"account": %q, "cents": 1}}`, account))
	}
	for _, path := range []string{"/pay", "/advise", "/members/pay", "/own/pay"} {
		for _, body := range bodies {
			response := httptest.NewRecorder()
			mux.ServeHTTP(response, httptest.NewRequest("POST", path, strings.NewReader(body)))
			_ = json.NewEncoder(os.Stdout).Encode(map[string]any{"Endpoint": "POST " + path, "Request": body, "Code": response.Code, "Body": strings.TrimSpace(response.Body.String())})
		}
	}
}

func ownAdvice(b *bank, readsStatus bool) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var classified *core.GenkitError
		switch _, err := genkit.GenerateText(r.Context(), b.g, ai.WithModelName("test/adviser"), ai.WithPrompt("busy")); {
		case readsStatus && errors.As(err, &classified) && classified.Status == core.RESOURCE_EXHAUSTED:
			http.Error(w, "come back later", http.StatusTooManyRequests)
		case err != nil:
			http.Error(w, "no advice", http.StatusBadGateway)
		}
	}
}

func member(_ context.Context, r core.RequestData) (core.ActionContext, error) {
	if strings.Contains(string(r.Input), "guest") {
		return nil, core.NewError(core.UNAUTHENTICATED, "members only")
	}
	return core.ActionContext{}, nil
}
