// Command echo4 has an error handler of its own, which leaves some errors to the framework's.
package main

import (
	"errors"
	"log"
	"net/http"

	"example.com/routes/kitchen"
	"github.com/firebase/genkit/go/genkit"
	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
)

func main() {
	k := kitchen.New()
	e := echo.New()
	e.HTTPErrorHandler = func(err error, c echo.Context) {
		var p *kitchen.Problem
		if errors.As(err, &p) {
			_ = c.JSON(p.Code, p)
			return
		}
		e.DefaultHTTPErrorHandler(err, c)
	}
	v1 := e.Group("/v1")
	v1.POST("/order", echo.WrapHandler(genkit.Handler(k.Order)))
	v1.GET("/prices/:dish", func(c echo.Context) error { return k.Price(c.Param("dish")) })
	v1.Group("/dishes", authenticate).DELETE("/:dish", func(c echo.Context) error {
		switch err := k.Remove(c.Param("dish")); {
		case errors.Is(err, kitchen.ErrNoDish):
			return echo.ErrNotFound
		case errors.Is(err, kitchen.ErrLocked):
			return &echo.HTTPError{Code: http.StatusLocked, Message: "wait", Internal: err}
		case err != nil:
			return err
		}
		return c.NoContent(http.StatusNoContent)
	})
	e.GET("/ovens/:dish", func(c echo.Context) error {
		if c.Param("dish") == "broken" {
			panic("fire")
		}
		return nil
	})
	e.Use(middleware.Recover())
	log.Fatal(e.Start(kitchen.Address()))
}

func authenticate(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if c.Request().Header.Get("Authorization") == "" {
			return echo.NewHTTPError(http.StatusUnauthorized, "sign in")
		}
		return next(c)
	}
}
