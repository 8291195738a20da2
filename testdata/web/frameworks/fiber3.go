package frameworks

import (
	"bufio"
	"fmt"
	"strings"

	"example.com/web/kitchen"
	"github.com/gofiber/fiber/v3"
)

var fiber3Handlers = map[string]fiber.Handler{
	"leaksSendString": func(c fiber.Ctx) error { return c.Status(503).SendString(kitchen.Cook().Error()) },               // want `non-public text`
	"leaksSend":       func(c fiber.Ctx) error { return c.Send([]byte(kitchen.Cook().Error())) },                         // want `non-public text`
	"leaksJSON":       func(c fiber.Ctx) error { return c.Status(503).JSON(fiber.Map{"error": kitchen.Cook().Error()}) }, // want `non-public text`
	"leaksXML":        func(c fiber.Ctx) error { return c.XML(kitchen.Cook().Error()) },                                  // want `non-public text`
	"leaksNewError":   func(c fiber.Ctx) error { return fiber.NewError(503, kitchen.Cook().Error()) },                    // want `non-public text`
	"leaksReturned":   func(c fiber.Ctx) error { return fmt.Errorf("cook: %w", kitchen.Cook()) },                         // want `^this returns the non-public text of the error from kitchen.Cook to a framework that sends it`
	"leaksPrinted": func(c fiber.Ctx) error {
		_, err := fmt.Fprint(c, kitchen.Cook()) // want `non-public text`
		return err
	},
	"leaksWriteString": func(c fiber.Ctx) error {
		_, err := c.WriteString(kitchen.Cook().Error()) // want `non-public text`
		return err
	},
	"leaksStream": func(c fiber.Ctx) error {
		return c.SendStreamWriter(func(w *bufio.Writer) {
			fmt.Fprint(w, kitchen.Cook()) // want `non-public text`
		})
	},
	"leaksResString":      func(c fiber.Ctx) error { return c.Res().SendString(kitchen.Cook().Error()) },               // want `non-public text`
	"leaksResJSON":        func(c fiber.Ctx) error { return c.Res().JSON(fiber.Map{"error": kitchen.Cook().Error()}) }, // want `non-public text`
	"leaksSendStream":     func(c fiber.Ctx) error { return c.SendStream(strings.NewReader(kitchen.Cook().Error())) },  // want `non-public text`
	"leaksAutoFormat":     func(c fiber.Ctx) error { return c.AutoFormat(kitchen.Cook()) },                             // want `non-public text`
	"leaksDefaultHandler": func(c fiber.Ctx) error { return fiber.DefaultErrorHandler(c, kitchen.Cook()) },             // want `non-public text`
	"leaksResWrite": func(c fiber.Ctx) error {
		_, err := c.Res().WriteString(kitchen.Cook().Error()) // want `non-public text`
		return err
	},
	"formatsPublic": func(c fiber.Ctx) error { return c.Res().AutoFormat(kitchen.Find()) },
	"hidesResStatus": func(c fiber.Ctx) error {
		if err := kitchen.Find(); err != nil {
			return c.Res().SendStatus(500) // want `with a constant 500: clients get 500 instead of 404`
		}
		return nil
	},
	"fixed": func(c fiber.Ctx) error { return fiber.NewError(503, "sorry") },
	"hidesStatus": func(c fiber.Ctx) error {
		if err := kitchen.Find(); err != nil {
			return c.Status(fiber.StatusInternalServerError).SendString("sorry") // want `with a constant 500: clients get 500 instead of 404`
		}
		return nil
	},
	"hidesNewError": func(c fiber.Ctx) error {
		if err := kitchen.Find(); err != nil {
			return fiber.NewError(500) // want `with a constant 500: clients get 500 instead of 404`
		}
		return nil
	},
	"keeps": func(c fiber.Ctx) error {
		if err := kitchen.Find(); err != nil {
			return c.SendStatus(404)
		}
		return nil
	},
}
