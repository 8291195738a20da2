// Package menu knows what the bistro serves.
package menu

import (
	"github.com/firebase/genkit/go/core/status"
)

// ErrNoDish is the error for a dish that is not on the menu.
var ErrNoDish = status.ErrNotFound.Subtype("no such dish")

// A Dish is something that guests can order.
type Dish struct {
	Name     string
	Portions int
}

var dishes = map[string]Dish{
	"soup": {Name: "Onion soup", Portions: 12},
	"tart": {Name: "Tarte Tatin"},
}

// Find looks a dish up by its short name.
func Find(name string) (Dish, error) {
	dish, ok := dishes[name]
	if !ok {
		return Dish{}, status.PublicErrorf(ErrNoDish, "we do not serve %q", name)
	}
	return dish, nil
}

// Take checks that the kitchen has enough of a dish.
func Take(dish Dish, portions int) error {
	if portions > dish.Portions {
		return status.Errorf(status.ErrFailedPrecondition, "table stock has %d of %s", dish.Portions, dish.Name)
	}
	return nil
}
