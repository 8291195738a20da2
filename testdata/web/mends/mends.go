// Package mends has a leak with a fix for each framework.
package mends

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"

	"example.com/web/kitchen"
	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"
	"github.com/gofiber/fiber/v2"
	"github.com/labstack/echo/v4"
)

func withGin(engine *gin.Engine) {
	engine.Use(gin.CustomRecoveryWithWriter(io.Discard, func(c *gin.Context, value any) {
		c.String(http.StatusInternalServerError, "crashed: %v", value)
	}))
	engine.GET("/gin/json", func(c *gin.Context) {
		if err := kitchen.Cook(); err != nil {
			c.AbortWithStatusJSON(http.StatusBadGateway, gin.H{"error": err.Error(), "retry": true})
		}
	})
	engine.GET("/gin/event", func(c *gin.Context) {
		if err := kitchen.Cook(); err != nil {
			slog.ErrorContext(c.Request.Context(), "no dish", "err", err)
			c.SSEvent("error", err.Error())
		}
	})
	engine.GET("/gin/panic", func(*gin.Context) { panic(kitchen.Secret) })
}

func withEcho(server *echo.Echo) {
	server.GET("/echo/error", func(echo.Context) error {
		if err := kitchen.Cook(); err != nil {
			return echo.NewHTTPError(http.StatusBadGateway, fmt.Sprintf("cook: %v", err))
		}
		return nil
	})
}

func withFiber(app *fiber.App) {
	app.Get("/fiber/json", func(c *fiber.Ctx) error {
		if err := kitchen.Cook(); err != nil {
			return c.Status(http.StatusBadGateway).JSON(fiber.Map{"error": err.Error()})
		}
		return nil
	})
	app.Get("/fiber/returned", func(*fiber.Ctx) error {
		if err := kitchen.Cook(); err != nil {
			return err
		}
		return nil
	})
}

func withHuma(api huma.API) {
	huma.Get(api, "/huma/detail", func(context.Context, *struct{}) (*struct{}, error) {
		if err := kitchen.Cook(); err != nil {
			return nil, huma.Error502BadGateway("no dish", err)
		}
		return nil, nil
	})
	huma.Get(api, "/huma/returned", func(context.Context, *struct{}) (*struct{}, error) {
		if err := kitchen.Cook(); err != nil {
			return nil, fmt.Errorf("cook: %w", err)
		}
		return nil, nil
	})
}
