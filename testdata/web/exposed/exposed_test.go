package exposed

import (
	"io"
	"net/http/httptest"
	"strings"
	"testing"

	"example.com/web/kitchen"
)

func TestClients(t *testing.T) {
	expect := func(name string, body io.Reader) {
		if text, _ := io.ReadAll(body); strings.Contains(string(text), kitchen.Secret) != strings.HasPrefix(name, "leaks") {
			t.Errorf("%s: got %s", name, text)
		}
	}
	for name, server := range echoServers(false) {
		server.GET("/", cookForEcho)
		answer := httptest.NewRecorder()
		server.ServeHTTP(answer, httptest.NewRequest("GET", "/", nil))
		expect(name, answer.Body)
	}
	for name, server := range fiberServers() {
		server.Get("/", cookForFiber)
		answer, err := server.Test(httptest.NewRequest("GET", "/", nil))
		if err != nil {
			t.Fatal(err)
		}
		expect(name, answer.Body)
	}
}
