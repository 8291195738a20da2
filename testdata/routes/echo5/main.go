// Command echo5 leaves its errors to the framework, which asks them for their code.
package main

import (
	"fmt"
	"log"
	"net/http"

	"example.com/routes/kitchen"
	"github.com/labstack/echo/v5"
)

func main() {
	k := kitchen.New()
	e := echo.New()
	v1 := e.Group("/v1")
	v1.GET("/prices/:dish", func(c *echo.Context) error { return k.Price(c.Param("dish")) })
	v1.Match([]string{http.MethodPut, http.MethodPatch}, "/dishes/:dish", func(c *echo.Context) error {
		if err := k.Find(c.Param("dish")); err != nil {
			return fmt.Errorf("find: %w", echo.NewHTTPError(http.StatusNotFound, "not here").Wrap(err))
		}
		return c.String(http.StatusOK, "found")
	}, func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c *echo.Context) error {
			if c.Request().Header.Get("Authorization") == "" {
				return echo.ErrForbidden
			}
			return next(c)
		}
	})
	log.Fatal(http.ListenAndServe(kitchen.Address(), e))
}
