// Command fiber3 leaves its errors to the framework, which sends their text.
package main

import (
	"errors"
	"log"

	"example.com/routes/kitchen"
	"github.com/gofiber/fiber/v3"
)

func main() {
	k := kitchen.New()
	app := fiber.New()
	dishes := app.Group("/dishes", func(c fiber.Ctx) error {
		if c.Get("Authorization") == "" {
			return c.Status(fiber.StatusUnauthorized).SendString("sign in")
		}
		return c.Next()
	})
	dishes.Delete("/:dish", func(c fiber.Ctx) error {
		err := k.Remove(c.Params("dish"))
		if errors.Is(err, kitchen.ErrNoDish) {
			return fiber.NewError(fiber.StatusNotFound, "gone")
		}
		return err
	})
	files := fiber.New()
	files.Get("/*", func(c fiber.Ctx) error { return c.Redirect().To("/") })
	app.Use("/files", files)
	log.Fatal(app.Listen(kitchen.Address()))
}
