package served

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/firebase/genkit/go/genkit"
)

func TestClients(t *testing.T) {
	g, mux := genkit.Init(t.Context(), genkit.WithExperimental()), http.NewServeMux()
	agents(g, mux)
	tools(g, mux)
	actions(g, mux)
	const turn = `{"message":{"role":"user","content":[{"text":"who?"},{"text":"why?"}]}}`
	for _, c := range []struct {
		path, input string
		code        int
		body        string
	}{
		{"/careless", turn, 200, `"status":"INTERNAL"`},
		{"/inField", turn, 200, `"status":"INTERNAL"`},
		{"/lending", turn, 200, `"status":"INTERNAL"`},
		{"/careful", turn, 200, `"status":"INVALID_ARGUMENT"`},
		{"/tool", `""`, 500, "internal"},
		{"/tool", `"atlas"`, 500, "internal"},
		{"/carefulTool", `""`, 400, ""},
		{"/carefulTool", `"atlas"`, 404, "no atlas"},
		{"/action", `""`, 500, "internal"},
		{"/action", `"globe"`, 500, "internal"},
		{"/action", `"atlas"`, 500, "internal"},
	} {
		answer := httptest.NewRecorder()
		mux.ServeHTTP(answer, httptest.NewRequest("POST", c.path, strings.NewReader(fmt.Sprintf(`{"data":%s}`, c.input))))
		if answer.Code != c.code || !strings.Contains(answer.Body.String(), c.body) {
			t.Errorf("%s with %s: got %d %s", c.path, c.input, answer.Code, answer.Body)
		}
	}
}
