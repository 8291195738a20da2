package frameworks

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"example.com/web/kitchen"
	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/gin-gonic/gin"
	fiber2 "github.com/gofiber/fiber/v2"
	fiber3 "github.com/gofiber/fiber/v3"
	echo4 "github.com/labstack/echo/v4"
	echo5 "github.com/labstack/echo/v5"
)

// expect checks that the client of a handler gets what its name says.
func expect(t *testing.T, name string, get func(*http.Request) (*http.Response, error)) {
	t.Helper()
	resp, err := get(httptest.NewRequest("GET", "/"+name, nil))
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	body, _ := io.ReadAll(resp.Body)
	if strings.Contains(string(body), kitchen.Secret) != strings.HasPrefix(name, "leaks") ||
		(strings.HasPrefix(name, "hides") && resp.StatusCode != 500) || (name == "keeps" && resp.StatusCode != 404) {
		t.Errorf("%s: got %d %s", name, resp.StatusCode, body)
	}
}

// A recorder can be streamed to by gin.
type recorder struct{ *httptest.ResponseRecorder }

func (recorder) CloseNotify() <-chan bool { return nil }

func through(handler http.Handler) func(*http.Request) (*http.Response, error) {
	return func(r *http.Request) (*http.Response, error) {
		w := recorder{httptest.NewRecorder()}
		handler.ServeHTTP(w, r)
		return w.Result(), nil
	}
}

func TestGin(t *testing.T) {
	gin.SetMode(gin.ReleaseMode)
	for name, handler := range ginHandlers {
		server := gin.New()
		server.SetHTMLTemplate(kitchen.Page)
		server.GET("/"+name, handler)
		expect(t, name, through(server))
	}
}

func TestChi(t *testing.T) {
	for name, handler := range chiHandlers {
		expect(t, name, through(handler))
	}
}

func TestEcho4(t *testing.T) {
	for name, handler := range echo4Handlers {
		server := echo4.New()
		server.GET("/"+name, handler)
		expect(t, name, through(server))
	}
}

func TestEcho5(t *testing.T) {
	for name, handler := range echo5Handlers {
		server := echo5.New()
		server.GET("/"+name, handler)
		expect(t, name, through(server))
	}
}

func TestFiber2(t *testing.T) {
	for name, handler := range fiber2Handlers {
		server := fiber2.New()
		server.Get("/"+name, handler)
		expect(t, name, func(r *http.Request) (*http.Response, error) { return server.Test(r) })
	}
}

func TestFiber3(t *testing.T) {
	for name, handler := range fiber3Handlers {
		server := fiber3.New()
		server.Get("/"+name, handler)
		expect(t, name, func(r *http.Request) (*http.Response, error) { return server.Test(r) })
	}
}

func TestHuma(t *testing.T) {
	server := http.NewServeMux()
	api := humago.New(server, huma.DefaultConfig("kitchen", "1"))
	registerHuma(api)
	for path := range api.OpenAPI().Paths {
		expect(t, path[1:], through(server))
	}
}
