package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/bistro/chef"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
	"github.com/firebase/genkit/go/plugins/middleware"
)

// A bistro is the app, with a chef service that always gives the same answer.
type bistro struct {
	*genkit.Genkit
	routes http.Handler
	calls  *atomic.Int32
}

func open(t *testing.T, code int, answer string) bistro {
	b := bistro{Genkit: genkit.Init(t.Context(), genkit.WithDefaultModel("chef/house")), calls: new(atomic.Int32)}
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		b.calls.Add(1)
		w.WriteHeader(code)
		io.WriteString(w, answer)
	}))
	t.Cleanup(service.Close)
	chef.Define(b.Genkit, "chef/house", service.URL)
	b.routes = routes(b.Genkit)
	return b
}

func (b bistro) request(method, path, body string) string {
	response := httptest.NewRecorder()
	b.routes.ServeHTTP(response, httptest.NewRequest(method, path, strings.NewReader(body)))
	return fmt.Sprint(response.Code, " ", strings.TrimSpace(response.Body.String()))
}

func (b bistro) run(flow, input string) string {
	return b.request("POST", "/"+flow, `{"data": `+input+`}`)
}

// TestObserve drives the app into each failure, and logs what happens. statuslint's
// own tests compare that with its messages, before and after its fixes.
func TestObserve(t *testing.T) {
	observe := func(name string, got any) {
		if fmt.Sprint(got) == "" {
			t.Errorf("%s: no answer", name)
		}
		t.Logf("observed %s: %v", name, got)
	}
	b := open(t, http.StatusOK, "")
	if zone := os.Getenv("ZONE_OF_GUEST"); zone != "" {
		genkit.LookupTool(b.Genkit, "clock").RunRaw(t.Context(), zone)
		return
	}
	server := exec.Command(os.Args[0])
	server.Env = append(os.Environ(), "ZONE_OF_GUEST=Atlantis")
	observe("the server after an unknown zone", server.Run())
	observe("describe unknown dish", b.run("describe", `"pizza"`))
	observe("order nothing", b.run("order", `{"dish": "soup", "portions": 0}`))
	observe("order unknown dish", b.run("order", `{"dish": "pizza", "portions": 1}`))
	observe("order too much", b.run("order", `{"dish": "soup", "portions": 99}`))
	observe("pair unknown dish", b.run("pair", `"pizza"`))
	observe("stock of unknown dish", b.request("GET", "/stock/pizza", ""))
	observe("stock sold out", b.request("GET", "/stock/tart", ""))
	func() {
		defer func() {
			if cause := recover(); cause != nil {
				observe("pair with no answer", cause)
			}
		}()
		observe("pair with no answer", b.run("pair", `"soup"`))
	}()

	b = open(t, http.StatusBadRequest, "")
	observe("describe refused", b.run("describe", `"soup"`))
	observe("calls of our loop after a 400", b.calls.Swap(0))
	observe("pair refused", b.run("pair", `"soup"`))
	b.calls.Store(0)
	genkit.Generate(t.Context(), b.Genkit, ai.WithPrompt("soup"), ai.WithUse(&middleware.Retry{InitialDelayMs: 1}))
	observe("calls of Retry after a 400", b.calls.Load())

	b = open(t, http.StatusTooManyRequests, "")
	observe("special after a 429", b.run("special", `"Monday"`))
	genkit.DefineModel(b.Genkit, "chef/spare", nil, func(context.Context, *ai.ModelRequest, ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		return &ai.ModelResponse{Message: ai.NewModelTextMessage("spare")}, nil
	})
	fallback := &middleware.Fallback{Models: []ai.ModelRef{ai.NewModelRef("chef/spare", nil)}}
	_, err := genkit.Generate(t.Context(), b.Genkit, ai.WithPrompt("soup"), ai.WithUse(fallback))
	observe("Fallback helps after a 429", err == nil)
}
