package main

import (
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/firebase/genkit/go/genkit"
)

func TestClients(t *testing.T) {
	mux := mount(genkit.Init(t.Context(), genkit.WithExperimental()))
	post := func(path, input string) *httptest.ResponseRecorder {
		answer := httptest.NewRecorder()
		mux.ServeHTTP(answer, httptest.NewRequest("POST", path, strings.NewReader(`{"data":`+input+`}`)))
		return answer
	}
	if answer := post("/flows/flow", `""`); answer.Code != 500 {
		t.Errorf("flow: got %d %s", answer.Code, answer.Body)
	}
	answer := post("/agents/agent", `{"message":{"role":"user","content":[{"text":"who?"},{"text":"why?"}]}}`)
	if !strings.Contains(answer.Body.String(), `"status":"INTERNAL"`) {
		t.Errorf("agent: got %d %s", answer.Code, answer.Body)
	}
}
