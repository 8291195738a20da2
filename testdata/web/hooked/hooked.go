// Package hooked replaces the frameworks' ways of answering an error, so that what its handlers return is not sent.
package hooked

import (
	"context"

	"example.com/web/kitchen"
	"github.com/danielgtaylor/huma/v2"
	"github.com/gofiber/fiber/v2"
	"github.com/labstack/echo/v4"
)

func withFiber(tells bool) {
	server := fiber.New(fiber.Config{ErrorHandler: func(c *fiber.Ctx, err error) error {
		if tells {
			return c.SendString(err.Error()) // want `this sends the non-public text`
		}
		return c.SendString("sorry")
	}})
	server.Get("/", func(*fiber.Ctx) error { return kitchen.Cook() })
}

func withEcho() {
	server := echo.New()
	server.HTTPErrorHandler = func(err error, c echo.Context) {
		c.String(503, err.Error()) // want `this sends the non-public text`
	}
	server.GET("/", func(echo.Context) error { return kitchen.Cook() })
}

func withHuma(api huma.API) {
	huma.NewError = func(code int, _ string, _ ...error) huma.StatusError { return &huma.ErrorModel{Status: code} }
	huma.Get(api, "/", func(context.Context, *struct{}) (*struct{}, error) { return nil, kitchen.Cook() })
}
