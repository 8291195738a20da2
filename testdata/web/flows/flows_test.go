package flows

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"example.com/web/kitchen"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

// TestObserve prints what happens, for a test of statuslint to compare before and after the fixes.
func TestObserve(t *testing.T) {
	g := genkit.Init(t.Context())
	server := serve(g)
	for _, path := range []string{"result", "chunk?stream=true", "stack", "template", "sealed", "guarded", "ended"} {
		w := httptest.NewRecorder()
		server.ServeHTTP(w, httptest.NewRequest("POST", "/"+path, strings.NewReader(`{"data": ""}`)))
		body := w.Body.String()
		fmt.Printf("observed %s: %d, private %t\n", path, w.Code, strings.Contains(body, kitchen.Secret) || strings.Contains(body, "flows.go"))
	}

	model := genkit.DefineModel(g, "test/asks", &ai.ModelOptions{Supports: &ai.ModelSupports{Tools: true, Multiturn: true}},
		func(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
			return &ai.ModelResponse{Message: ai.NewModelMessage(ai.NewToolRequestPart(&ai.ToolRequest{Name: "confirm", Input: "soup"}))}, nil
		})
	resp, err := genkit.Generate(t.Context(), g, ai.WithModel(model), ai.WithPrompt("soup"), ai.WithTools(genkit.DefineTool(g, "confirm", "", confirm)))
	fmt.Printf("observed interrupt: fails %t, pauses %t\n", err != nil, err == nil && len(resp.Interrupts()) == 1)

	t.Setenv("KITCHEN_API_KEY", "sesame")
	hangsUp := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer hangsUp.Close()
	err = ask(hangsUp.URL)
	inner := err
	if failed, ok := errors.AsType[*url.Error](err); ok {
		inner = failed.Err
	}
	fmt.Printf("observed key: in the error %t, in its Err %t\n", strings.Contains(err.Error(), "sesame"), strings.Contains(inner.Error(), "sesame"))
}
