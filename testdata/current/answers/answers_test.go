package answers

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
	"github.com/firebase/genkit/go/plugins/ollama"
)

// open makes an app whose provider always gives the same answer.
func open(t *testing.T, code int, body string) app {
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(code)
		io.WriteString(w, body)
	}))
	t.Cleanup(provider.Close)
	a := app{genkit.Init(t.Context()), provider.URL}
	genkit.DefineModel(a.g, "careless", nil, a.careless)
	return a
}

func panics(f func()) (did bool) {
	defer func() { did = recover() != nil }()
	f()
	return false
}

func codeOf(handler http.Handler) int {
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest("POST", "/", strings.NewReader(`{"data": "soup"}`)))
	return response.Code
}

func TestAnswerWithNoParts(t *testing.T) {
	a := open(t, 200, "")
	genkit.DefineModel(a.g, "strict", &ai.ModelOptions{Supports: &ai.ModelSupports{Constrained: ai.ConstrainedSupportAll}},
		func(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
			return &ai.ModelResponse{Message: &ai.Message{Role: ai.RoleModel}, FinishReason: ai.FinishReasonBlocked}, nil
		})
	if !panics(func() { a.firstPart(t.Context(), "strict") }) || !panics(func() { a.firstPartOfData(t.Context(), "strict") }) {
		t.Error("no panic")
	}
}

func TestLastChunkOfOllama(t *testing.T) {
	plugin := &ollama.Ollama{ServerAddress: open(t, 200, `{"message": {"role": "assistant", "content": ""}, "done": true}`).provider}
	g := genkit.Init(t.Context(), genkit.WithPlugins(plugin))
	model := plugin.DefineModel(g, ollama.ModelDefinition{Name: "local", Type: "chat"}, nil)
	if !panics(func() {
		genkit.Generate(t.Context(), g, ai.WithModel(model), ai.WithPrompt("soup"), ai.WithStreaming(show))
	}) {
		t.Error("no panic")
	}
}

func TestCarelessModel(t *testing.T) {
	ask := func(code int, body string) (*ai.ModelResponse, error) {
		return genkit.Generate(t.Context(), open(t, code, body).g, ai.WithModelName("careless"), ai.WithPrompt("soup"))
	}
	if resp, err := ask(200, `{"text": "Take a", "finishReason": "length"}`); err != nil || resp.FinishReason != ai.FinishReasonStop {
		t.Errorf("a truncated answer: %v, %v", resp, err)
	}
	if _, err := ask(429, `{"error": "slow down"}`); err != nil {
		t.Errorf("a 429 with JSON: %v", err)
	}
	if _, err := ask(503, "down"); status.Of(err) != status.Internal {
		t.Errorf("a 503 with text: %v", status.Of(err))
	}
}

func TestBusyProvider(t *testing.T) {
	for code, wanted := range map[int]int{429: 429, 503: 503, 401: 500, 404: 500} {
		if speak, mended := open(t, code, "").flows(); codeOf(speak) != 500 || codeOf(mended) != wanted {
			t.Errorf("a %d gives %d, and %d once mended", code, codeOf(speak), codeOf(mended))
		}
	}
}

func TestComputedStatus(t *testing.T) {
	if own, answered := status.Of(find()).HTTPCode(), codeOf(http.HandlerFunc(page)); own != 404 || answered != 500 {
		t.Errorf("a %d is answered with %d", own, answered)
	}
}

func TestStatusByAs(t *testing.T) {
	if got := status.Of(disguise{status.NotFound}); got != status.NotFound {
		t.Errorf("got %v", got)
	}
}

func TestRepeats(t *testing.T) {
	for _, failure := range []*status.Sentinel{status.ErrInvalidArgument, status.ErrResourceExhausted} {
		a, calls := open(t, 200, ""), 0
		genkit.DefineModel(a.g, "failing", nil, func(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
			calls++
			return nil, status.Errorf(failure, "no")
		})
		a.twice(t.Context(), "failing")
		a.recursive(t.Context(), "failing", 2)
		if calls != 2+3 {
			t.Errorf("%d calls after %v", calls, failure)
		}
	}
}

func TestFlowRefusesNilResult(t *testing.T) {
	flow := genkit.DefineFlow(genkit.Init(t.Context()), "none", func(context.Context, string) (*struct{ Total string }, error) { return nil, nil })
	if _, err := flow.Run(t.Context(), ""); err == nil {
		t.Error("no error")
	}
}

func TestFailedLookUpHasNoResponse(t *testing.T) {
	g := genkit.Init(t.Context())
	found, _ := genkit.Retrieve(t.Context(), g, ai.WithRetrieverName("missing"), ai.WithTextDocs("soup"))
	embedded, _ := genkit.Embed(t.Context(), g, ai.WithEmbedderName("missing"), ai.WithTextDocs("soup"))
	if found != nil || embedded != nil {
		t.Errorf("got %v and %v", found, embedded)
	}
}
