// Package store gives the fixtures errors of each kind from another package.
package store

import (
	"errors"
	"os"

	"github.com/firebase/genkit/go/core/status"
)

var (
	ErrNoDish  = status.ErrNotFound.Subtype("no such dish")
	ErrSoldOut = ErrNoDish.Subtype("sold out")
	ErrClosed  = errors.New("store is closed")
)

// Find fails with a public NOT_FOUND.
func Find(name string) (string, error) {
	if name == "" {
		return "", status.PublicErrorf(ErrNoDish, "no dish called %q on the menu", name)
	}
	return name, nil
}

// Reserve fails with two statuses, neither public.
func Reserve(table int) error {
	switch table {
	case 0:
		return status.Errorf(status.ErrInvalidArgument, "table %d does not exist", table)
	case 1:
		return status.Errorf(status.ErrUnavailable, "booking system at 10.0.0.7 is down")
	}
	return nil
}

// Open fails with no status.
func Open(path string) error {
	_, err := os.Open(path)
	return err
}

// Missingf is a constructor of the user's own.
func Missingf(format string, args ...any) error {
	return status.Errorf(status.ErrNotFound, format, args...)
}
