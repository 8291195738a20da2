package failed

import (
	"context"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/genkit"
)

func TestResponseAfterFailure(t *testing.T) {
	g := genkit.Init(t.Context())
	genkit.DefineModel(g, "busy", nil, func(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		return nil, core.NewError(core.RESOURCE_EXHAUSTED, "busy")
	})
	defer func() {
		if recover() == nil {
			t.Error("the response of a failed model is not nil")
		}
	}()
	reason(t.Context(), g)
}

func TestDiscardedError(t *testing.T) {
	flow := genkit.DefineFlow(genkit.Init(t.Context()), "find", func(context.Context, string) (string, error) {
		return "", core.NewError(core.NOT_FOUND, "no dish")
	})
	response := httptest.NewRecorder()
	discarding(flow)(response, httptest.NewRequest("POST", "/", strings.NewReader(`{"data": ""}`)))
	if response.Code != 200 || response.Body.Len() > 0 {
		t.Errorf("got %d %q, want an empty 200", response.Code, response.Body)
	}
}

func TestOldError(t *testing.T) {
	if e := core.NewError(core.NOT_FOUND, "no dish"); isMissing(e) || stack(e) == nil {
		t.Errorf("the misspelt status matches: %v; the stack is %v", isMissing(e), stack(e))
	}
}
