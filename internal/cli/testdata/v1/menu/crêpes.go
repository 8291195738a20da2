package menu

import (
	"fmt"
	"os"

	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/status"
)

//statuslint:ignore
var (
	Last    *core.GenkitError
	Missing = core.NOT_FOUND
)

type Menu[T any] struct{}

func (*Menu[T]) Find(dish string) error {
	return core.NewError(
		core.NOT_FOUND, // the dish, not the menu
		"no crêpe %q", dish,
	)
}

func Order(twice bool) error {
	err := status.Errorf(status.ErrNotFound, "sold out")
	if twice {
		return fmt.Errorf("order: %v", err)
	}
	return fmt.Errorf("order: %v", err)
}

func Load() error {
	if _, err := os.ReadFile("menu.json"); err != nil {
		return fmt.Errorf("load <menu>:\n\t%v", err)
	}
	return nil
}
