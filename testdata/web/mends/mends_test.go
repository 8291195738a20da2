package mends

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"example.com/web/kitchen"
	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/gin-gonic/gin"
	"github.com/gofiber/fiber/v2"
	"github.com/labstack/echo/v4"
)

// TestObserve prints what each client gets, and how often the log has the error.
func TestObserve(t *testing.T) {
	gin.SetMode(gin.ReleaseMode)
	mux, engine, server, app := http.NewServeMux(), gin.New(), echo.New(), fiber.New()
	withGin(engine)
	withEcho(server)
	withFiber(app)
	withHuma(humago.New(mux, huma.Config{OpenAPI: &huma.OpenAPI{}, Formats: huma.DefaultFormats, DefaultFormat: "application/json"}))
	mux.Handle("/gin/", engine)
	mux.Handle("/echo/", server)
	for _, path := range strings.Fields("gin/json gin/event gin/panic echo/error fiber/json fiber/returned huma/detail huma/returned") {
		var logged strings.Builder
		log.SetOutput(&logged)
		recorder, request := httptest.NewRecorder(), httptest.NewRequest("GET", "/"+path, nil)
		mux.ServeHTTP(recorder, request)
		answer := recorder.Result()
		if strings.HasPrefix(path, "fiber") {
			answer, _ = app.Test(request)
		}
		body, _ := io.ReadAll(answer.Body)
		fmt.Printf("observed %s: %d %q, logged %d\n", path, answer.StatusCode, body, strings.Count(logged.String(), kitchen.Secret))
	}
}
