package requests

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"
)

// These tests log what a model or a server sees of each function. statuslint's own tests compare that with its findings.

func TestOperations(t *testing.T) {
	g := genkit.Init(t.Context(), genkit.WithDefaultModel("test/slow"))
	// The provider accepts the work at once, but its first answer comes too late.
	start := func(ctx context.Context, _ *ai.ModelRequest) (*ai.ModelOperation, error) {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if running++; running == 1 {
			<-ctx.Done()
			return nil, ctx.Err()
		}
		return &ai.ModelOperation{ID: "film", Done: true}, nil
	}
	genkit.DefineBackgroundModel(g, "test/slow", nil, start, func(_ context.Context, op *ai.ModelOperation) (*ai.ModelOperation, error) { return op, nil })
	for name, run := range map[string]func(context.Context, *genkit.Genkit){
		"Restart": Restart, "OneLimitForAll": OneLimitForAll, "RestartInHelper": RestartInHelper, "OnlyAfterOutage": OnlyAfterOutage,
		"LookUpAfter": LookUpAfter, "RestartByLibrary": RestartByLibrary, "LookUpFirst": LookUpFirst,
		"RestartThroughInterface": RestartThroughInterface, "RestartAfterWaiting": RestartAfterWaiting, "RestartByContext": RestartByContext,
	} {
		synctest.Test(t, func(t *testing.T) {
			running = 0
			run(t.Context(), g)
			if running == 0 {
				t.Errorf("%s starts nothing", name)
			}
			t.Logf("observed %s: both are paid for: %t", name, running > 1)
		})
	}
}

// codesOf runs a function against a server, and returns the codes that it was answered with.
func codesOf(t *testing.T, run func(url string), answer func(http.ResponseWriter, *http.Request) int) map[int]int {
	var mu sync.Mutex
	codes := map[int]int{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		code := answer(w, r)
		codes[code]++
		w.WriteHeader(code)
	}))
	run(server.URL)
	server.Close()
	if len(codes) == 0 {
		t.Error("no request arrived")
	}
	return codes
}

func TestBodies(t *testing.T) {
	for name, run := range map[string]func(string){
		"StampedEachTime": StampedEachTime, "StampedOnce": StampedOnce, "CounterInBody": CounterInBody, "OtherCounterInBody": OtherCounterInBody,
		"BodyGrows": BodyGrows, "KeyFollowsBody": KeyFollowsBody, "BodyOfLibrary": BodyOfLibrary, "SameBodyOfLibrary": SameBodyOfLibrary,
		"BodyOfHelper": BodyOfHelper, "EncodedEachTime": EncodedEachTime,
	} {
		// The first request arrives, but its answer is lost. A key that comes back with another body is refused.
		bodies := map[string]string{}
		codes := codesOf(t, run, func(_ http.ResponseWriter, r *http.Request) int {
			body, _ := io.ReadAll(r.Body)
			key := r.Header.Get("Idempotency-Key")
			switch first, isKnown := bodies[key]; {
			case len(bodies) == 0:
				bodies[key] = string(body)
				return http.StatusBadGateway
			case isKnown && first != string(body):
				return http.StatusUnprocessableEntity
			}
			return http.StatusOK
		})
		t.Logf("observed %s: the server refuses the rest: %t", name, codes[http.StatusUnprocessableEntity] > 0 && codes[http.StatusOK] == 0)
	}
}

func TestKeys(t *testing.T) {
	for name, run := range map[string]func(string){
		"RandomEachTime": RandomEachTime, "RandomOnce": RandomOnce, "FilledByHelper": FilledByHelper, "ArrayEachTime": ArrayEachTime, "ReadEachTime": ReadEachTime,
		"FilledEachTime": FilledEachTime, "FilledOnce": FilledOnce, "FilledLazily": FilledLazily, "BufferMadeLazily": BufferMadeLazily,
	} {
		keys := map[string]bool{}
		codesOf(t, run, func(_ http.ResponseWriter, r *http.Request) int {
			keys[r.Header.Get("Idempotency-Key")] = true
			return http.StatusBadGateway
		})
		t.Logf("observed %s: new idempotency key: %t", name, len(keys) > 1)
	}
}

func TestConflicts(t *testing.T) {
	for name, run := range map[string]func(string){
		"Blindly": Blindly, "ReadsBetween": ReadsBetween, "BlindlyByLibrary": BlindlyByLibrary, "ReadsFirstByLibrary": ReadsFirstByLibrary,
	} {
		codes := codesOf(t, run, func(w http.ResponseWriter, r *http.Request) int {
			w.Header().Set("ETag", "2")
			if r.Method == http.MethodPut && r.Header.Get("If-Match") != "2" {
				return http.StatusConflict
			}
			return http.StatusOK
		})
		t.Logf("observed %s: meets the same conflict: %t", name, codes[http.StatusConflict] > 1)
	}
}
