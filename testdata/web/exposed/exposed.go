// Package exposed installs the frameworks' own error handlers, some of which send the text of what a handler returns.
package exposed

import (
	"example.com/web/kitchen"
	"github.com/gofiber/fiber/v3"
	"github.com/labstack/echo/v5"
)

func echoServers(isDeveloper bool) map[string]*echo.Echo {
	leaks, hides, asked, branches := echo.New(), echo.New(), echo.New(), echo.New()
	leaks.HTTPErrorHandler = echo.DefaultHTTPErrorHandler(true) // want `non-public text`
	hides.HTTPErrorHandler = echo.DefaultHTTPErrorHandler(false)
	asked.HTTPErrorHandler = echo.DefaultHTTPErrorHandler(isDeveloper)
	if isDeveloper {
		branches.HTTPErrorHandler = echo.DefaultHTTPErrorHandler(true)
	}
	return map[string]*echo.Echo{"leaks": leaks, "hides": hides, "asked": asked, "branches": branches}
}

func cookForEcho(*echo.Context) error { return kitchen.Cook() }

func fiberServers() map[string]*fiber.App {
	return map[string]*fiber.App{
		"leaksByDefault": fiber.New(fiber.Config{ErrorHandler: fiber.DefaultErrorHandler}), // want `non-public text`
		"leaksAfterAll": fiber.New(fiber.Config{ErrorHandler: func(c fiber.Ctx, err error) error {
			return fiber.DefaultErrorHandler(c, err) // want `non-public text`
		}}),
		"hides": fiber.New(fiber.Config{ErrorHandler: func(c fiber.Ctx, _ error) error {
			return fiber.DefaultErrorHandler(c, fiber.ErrServiceUnavailable)
		}}),
	}
}

func cookForFiber(fiber.Ctx) error { return kitchen.Cook() }
