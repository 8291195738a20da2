package main

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
)

// TestObserve drives a real server into each failure, and logs the answers.
// statuslint's own tests compare them with the report of flows.
func TestObserve(t *testing.T) {
	g, offline := genkit.Init(t.Context(), genkit.WithDefaultModel("test/refusing")), false
	options := &ai.ModelOptions{Supports: &ai.ModelSupports{Tools: true, Multiturn: true}}
	genkit.DefineModel(g, "test/refusing", options, func(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		return nil, status.Errorf(status.ErrUnauthenticated, "no key")
	})
	server := httptest.NewServer(routes(g, &offline))
	defer server.Close()
	observe := func(flow, name, input string) {
		resp, err := http.Post(server.URL+"/"+flow, "application/json", strings.NewReader(`{"data": `+input+`}`))
		if err != nil {
			t.Fatal(err)
		}
		defer resp.Body.Close()
		body, _ := io.ReadAll(resp.Body)
		t.Logf("observed %s %s: %d %s", flow, name, resp.StatusCode, body)
	}
	observe("describe", "an unknown book", `"2"`)
	observe("describe", "refused", `"1"`)
	observe("add", "no ID", `{"id": "", "title": "Kim"}`)
	observe("add", "a long title", `{"id": "2", "title": "Middlemarch"}`)
	observe("add", "twice", `{"id": "1", "title": "Emma"}`)
	observe("lend", "a rare book", `"rare"`)
	observe("lend", "an unknown book", `"2"`)
	offline = true
	observe("lend", "with no directory", `"1"`)
}
