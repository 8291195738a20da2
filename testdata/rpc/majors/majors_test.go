package majors

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/firebase/genkit/go/core/status"
	first "github.com/openai/openai-go"
	firstoption "github.com/openai/openai-go/option"
	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
)

func TestSearches(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, `{"error":{"message":"no such model"}}`, http.StatusNotFound)
	}))
	defer server.Close()
	older, newer := first.NewClient(firstoption.WithBaseURL(server.URL)), openai.NewClient(option.WithBaseURL(server.URL))
	got := [...]status.Name{olderType(t.Context(), newer), newerType(t.Context(), older), sameType(t.Context(), newer)}
	if got != [...]status.Name{status.Unknown, status.Unknown, status.NotFound} {
		t.Errorf("got %v", got)
	}
}
