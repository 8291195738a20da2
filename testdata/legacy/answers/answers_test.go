package answers

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/genkit"
)

func codeOf(handler http.Handler) int {
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest("POST", "/", strings.NewReader(`{"data": "soup"}`)))
	return response.Code
}

func panics(f func()) (did bool) {
	defer func() { did = recover() != nil }()
	f()
	return false
}

func TestAnswerWithNoParts(t *testing.T) {
	g := genkit.Init(t.Context(), genkit.WithDefaultModel("strict"))
	genkit.DefineModel(g, "strict", nil, func(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		return &ai.ModelResponse{Message: &ai.Message{Role: ai.RoleModel}, FinishReason: ai.FinishReasonBlocked}, nil
	})
	if _, err := firstPartOfData(t.Context(), g); err == nil || !strings.Contains(err.Error(), "no content") {
		t.Errorf("data: %v", err)
	}
	if !panics(func() { firstPart(t.Context(), g) }) || !panics(func() { firstPartOfPrompt(t.Context(), g) }) {
		t.Error("no panic")
	}
}

func TestBusyProvider(t *testing.T) {
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(429) }))
	defer provider.Close()
	if code := codeOf(speak(genkit.Init(t.Context()), provider.URL)); code != 500 {
		t.Errorf("a 429 gives %d", code)
	}
}

func TestComputedStatus(t *testing.T) {
	own, ok := errors.AsType[*core.GenkitError](find())
	if answered := codeOf(http.HandlerFunc(page)); !ok || core.HTTPStatusCode(own.Status) != 404 || answered != 500 {
		t.Errorf("%v is answered with %d", own, answered)
	}
}
