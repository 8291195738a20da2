package handler

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

func ask(handler http.Handler) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest("POST", "/", strings.NewReader(`{"data": "soup"}`)))
	return response
}

func TestClientsReadInternalDetails(t *testing.T) {
	g := genkit.Init(t.Context(), genkit.WithDefaultModel("failing"))
	genkit.DefineModel(g, "failing", nil, func(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		return nil, errors.New("the secret key is wrong")
	})
	const url = "secret:"
	for i, handler := range []http.Handler{provider(g), quoted(g, url), flattened(g, url), quotedByHelper(g, url), askingProvider(g, url)} {
		if body := ask(handler).Body.String(); !strings.Contains(body, "secret") {
			t.Errorf("handler %d answers %q", i, body)
		}
	}
	for i, handler := range []http.Handler{providerInOwnWords(g), notQuoted(g, url), notQuotedByHelper(g, url)} {
		if body := ask(handler).Body.String(); strings.Contains(body, "secret") {
			t.Errorf("quiet handler %d answers %q", i, body)
		}
	}
}

func TestPublicErrorsAre500(t *testing.T) {
	g := genkit.Init(t.Context())
	if a, b, c := ask(public(g)).Code, ask(publicProvider(g)).Code, ask(ordinary(g)).Code; a != 500 || b != 500 || c != 404 {
		t.Errorf("the codes are %d, %d and %d", a, b, c)
	}
}
