package frameworks

import (
	"fmt"
	"strings"

	"example.com/web/kitchen"
	"github.com/labstack/echo/v5"
)

var echo5Handlers = map[string]echo.HandlerFunc{
	"leaksString": func(c *echo.Context) error { return c.String(503, kitchen.Cook().Error()) },                           // want `non-public text`
	"leaksHTML":   func(c *echo.Context) error { return c.HTML(503, kitchen.Cook().Error()) },                             // want `non-public text`
	"leaksJSON":   func(c *echo.Context) error { return c.JSON(503, map[string]string{"error": kitchen.Cook().Error()}) }, // want `non-public text`
	"leaksJSONPretty": func(c *echo.Context) error {
		return c.JSONPretty(503, map[string]string{"error": kitchen.Cook().Error()}, " ") // want `non-public text`
	},
	"leaksJSONP": func(c *echo.Context) error {
		return c.JSONP(503, "f", map[string]string{"error": kitchen.Cook().Error()}) // want `non-public text`
	},
	"leaksXML":  func(c *echo.Context) error { return c.XML(503, kitchen.Cook().Error()) },                        // want `non-public text`
	"leaksBlob": func(c *echo.Context) error { return c.Blob(503, "text/plain", []byte(kitchen.Cook().Error())) }, // want `non-public text`
	"leaksStream": func(c *echo.Context) error {
		return c.Stream(503, "text/plain", strings.NewReader(kitchen.Cook().Error())) // want `non-public text`
	},
	"leaksHTTPError": func(c *echo.Context) error { return echo.NewHTTPError(503, kitchen.Cook().Error()) }, // want `non-public text`
	"leaksResponse": func(c *echo.Context) error {
		_, err := fmt.Fprint(c.Response(), kitchen.Cook()) // want `non-public text`
		return err
	},
	"leaksWrite": func(c *echo.Context) error {
		_, err := c.Response().Write([]byte(kitchen.Cook().Error())) // want `non-public text`
		return err
	},
	"leaksLiteral": func(c *echo.Context) error { return &echo.HTTPError{Code: 503, Message: kitchen.Cook().Error()} }, // want `non-public text`
	"returns":      func(c *echo.Context) error { return kitchen.Cook() },
	"wraps":        func(c *echo.Context) error { return echo.NewHTTPError(503, "sorry").Wrap(kitchen.Cook()) },
	"hidesHTTPError": func(c *echo.Context) error {
		if err := kitchen.Find(); err != nil {
			return echo.NewHTTPError(500, "sorry") // want `with a constant 500: clients get 500 instead of 404`
		}
		return nil
	},
	"hidesNoContent": func(c *echo.Context) error {
		if err := kitchen.Find(); err != nil {
			return c.NoContent(500) // want `with a constant 500: clients get 500 instead of 404`
		}
		return nil
	},
	"keeps": func(c *echo.Context) error {
		if err := kitchen.Find(); err != nil {
			return c.NoContent(404)
		}
		return nil
	},
}
