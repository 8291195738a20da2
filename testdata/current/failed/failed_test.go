package failed

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/ai/exp"
	"github.com/firebase/genkit/go/ai/exp/localstore"
	"github.com/firebase/genkit/go/core/status"
	"github.com/firebase/genkit/go/genkit"
	genkitx "github.com/firebase/genkit/go/genkit/exp"
	"github.com/firebase/genkit/go/plugins/compat_oai"
)

// open defines a model that fails with 429 after one chunk, one that refuses, one that answers, and one whose source breaks off.
func open(t *testing.T, options ...genkit.GenkitOption) app {
	a := app{
		g:    genkit.Init(t.Context(), append(options, genkit.WithExperimental())...),
		file: io.NopCloser(io.MultiReader(strings.NewReader("half\n"), iotest.ErrReader(io.ErrUnexpectedEOF))),
	}
	genkit.DefineModel(a.g, "busy", nil, func(ctx context.Context, _ *ai.ModelRequest, send ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		if send != nil {
			send(ctx, &ai.ModelResponseChunk{Content: []*ai.Part{ai.NewTextPart("half")}})
		}
		return nil, status.Errorf(status.ErrResourceExhausted, "busy")
	})
	for name, reason := range map[string]ai.FinishReason{"strict": ai.FinishReasonBlocked, "good": ai.FinishReasonStop} {
		genkit.DefineModel(a.g, name, nil, func(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
			return &ai.ModelResponse{Message: ai.NewModelTextMessage("soup"), FinishReason: reason}, nil
		})
	}
	genkit.DefineModel(a.g, "scans", nil, a.scans)
	return a
}

func post(ctx context.Context, handler http.Handler, input string) string {
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequestWithContext(ctx, "POST", "/", strings.NewReader(`{"data": "`+input+`"}`)))
	return strings.TrimSpace(fmt.Sprint(response.Code, " ", response.Body))
}

func equal(t *testing.T, what string, got, want any) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func panics(f func()) (did bool) {
	defer func() { did = recover() != nil }()
	f()
	return false
}

func TestWhatClientsGet(t *testing.T) {
	a := open(t)
	for name, c := range map[string]struct {
		flow        func(context.Context, string) (string, error)
		model, want string
	}{
		"passed on":   {a.ask, "busy", "429 resource exhausted"},
		"replaced":    {a.replaced, "busy", "500 internal"},
		"gives up":    {a.givesUp, "busy", "500 internal"},
		"made nil":    {a.madeNil, "busy", `200 {"result":""}`},
		"overwritten": {a.overwritten, "busy", `200 {"result":""}`},
		"shadowed":    {a.shadowed, "busy", `200 {"result":""}`},
		"streamed":    {a.streamed, "busy", `200 {"result":"half"}`},
		"unread":      {a.unread, "busy", `200 {"result":"half"}`},
		"scanned":     {a.ask, "scans", `200 {"result":"half"}`},
		"unchecked":   {a.unchecked, "good", "500 internal"},
	} {
		equal(t, name, post(t.Context(), genkit.Handler(genkit.DefineFlow(a.g, name, c.flow)), c.model), c.want)
	}
	equal(t, "discarded", post(t.Context(), discarding(genkit.DefineFlow(a.g, "discarded", a.ask)), "busy"), "200")
}

func TestEndedContext(t *testing.T) {
	plain, success, right := open(t).waiting(nil)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	expired, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	equal(t, "plain", post(expired, genkit.Handler(plain), ""), "500 internal")
	equal(t, "success", post(expired, genkit.Handler(success), ""), `200 {"result":""}`)
	equal(t, "expired", post(expired, genkit.Handler(right), ""), "504 deadline exceeded")
	equal(t, "cancelled", post(cancelled, genkit.Handler(right), ""), "499 cancelled")
}

func TestResponseAfterFailure(t *testing.T) {
	a := open(t)
	equal(t, "unknown model panics", panics(func() { a.reason(t.Context(), "unknown") }), true)
	equal(t, "failing model", a.reason(t.Context(), "busy"), ai.FinishReasonFailed)
}

func TestFailedAgent(t *testing.T) {
	agent := genkitx.DefineAgent(open(t).g, "cook", exp.InlinePrompt{ai.WithModelName("busy")}, exp.WithSessionStore(localstore.NewInMemorySessionStore[int]()))
	_, err := session(t.Context(), agent)
	equal(t, "error of the run", err, nil)

	task, err := agent.RunDetached(t.Context(), &exp.AgentInput{Message: ai.NewUserTextMessage("soup")})
	if err != nil {
		t.Fatal(err)
	}
	_, err = finished(t.Context(), task)
	equal(t, "error of the wait", err, nil)
	snapshot, _ := task.Poll(t.Context())
	equal(t, "status of the task", snapshot.Status, exp.SnapshotStatusFailed)
}

func TestTestsThatMiss(t *testing.T) {
	a := open(t)
	equal(t, "plain call is blocked", a.isBlocked(t.Context(), "strict"), false)
	_, _, err := genkit.GenerateData[int](t.Context(), a.g, ai.WithModelName("strict"), ai.WithPrompt("soup"))
	equal(t, "typed call is blocked", errors.Is(err, ai.ErrGenerationBlocked), true)

	_, err = a.ask(t.Context(), "unknown")
	equal(t, "status", status.Of(err), status.NotFound)
	equal(t, "misspelt status", isMissing(err), false)
	equal(t, "stack in Details", stack(status.Convert(err)), nil)
	equal(t, "has a Stack", status.Convert(err).Stack() != "", true)
}

func TestPluginWrapsCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		io.Copy(io.Discard, r.Body)
		cancel()
		<-r.Context().Done()
	}))
	defer server.Close()
	a := open(t, genkit.WithPlugins(&compat_oai.OpenAICompatible{Provider: "local", APIKey: "none", BaseURL: server.URL}))
	equal(t, "==", a.isCancelled(ctx, "local/model"), false)
	_, err := a.ask(ctx, "local/model")
	equal(t, "errors.Is", errors.Is(err, context.Canceled), true)
}

func TestNilCause(t *testing.T) {
	wrapped, annotated := open(t).nilCause(t.Context(), "good")
	equal(t, "text", wrapped.Error(), "empty: %!w(<nil>)")
	equal(t, "cause", errors.Unwrap(wrapped), nil)
	equal(t, "annotated", annotated, nil)
}
