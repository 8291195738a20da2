// Command fiber2 has an error handler of its own, middleware below a prefix, and an app in an app.
package main

import (
	"errors"
	"log"

	"example.com/routes/kitchen"
	"github.com/firebase/genkit/go/genkit"
	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/middleware/adaptor"
	"github.com/gofiber/fiber/v2/middleware/requestid"
)

func main() {
	k := kitchen.New()
	app := fiber.New(fiber.Config{ErrorHandler: answer})
	app.Use(requestid.New())
	v1 := app.Group("/v1")
	v1.Post("/order", adaptor.HTTPHandlerFunc(genkit.Handler(k.Order)))
	v1.Route("/dishes", func(r fiber.Router) {
		r.Get("/:dish", func(c *fiber.Ctx) error { return k.Find(c.Params("dish")) })
		r.Use(authenticate)
		r.Delete("/:dish", func(c *fiber.Ctx) error {
			if err := k.Remove(c.Params("dish")); err != nil {
				return err
			}
			return c.SendStatus(fiber.StatusNoContent)
		})
	})
	prices := fiber.New()
	prices.Get("/:dish", func(c *fiber.Ctx) error { return k.Price(c.Params("dish")) })
	app.Mount("/prices", prices)
	log.Fatal(app.Listen(kitchen.Address()))
}

func answer(c *fiber.Ctx, err error) error {
	if errors.As(err, new(*fiber.Error)) {
		return fiber.DefaultErrorHandler(c, err)
	}
	code, message := kitchen.Answer(err)
	return c.Status(code).JSON(fiber.Map{"error": message})
}

func authenticate(c *fiber.Ctx) error {
	if c.Get("Authorization") == "" {
		return fiber.ErrUnauthorized
	}
	return c.Next()
}
