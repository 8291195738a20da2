// Package causes makes and tests the errors of x/xerrors and pgx.
package causes

import (
	"io"

	"example.com/web/kitchen"
	"github.com/firebase/genkit/go/core/status"
	"golang.org/x/xerrors"
)

// built holds errors whose names say whether they keep the status of kitchen.Find.
var built = map[string]func() error{
	"keepsAtEnd":   func() error { return xerrors.Errorf("find: %w", kitchen.Find()) },
	"keepsAtStart": func() error { return xerrors.Errorf("%w, sorry", kitchen.Find()) },
	"dropsAtEnd":   func() error { return xerrors.Errorf("find: %v", kitchen.Find()) },             // want `^%v drops NOT_FOUND from kitchen.Find: .*; use %w$`
	"dropsSecond":  func() error { return xerrors.Errorf("%w, as %v is", io.EOF, kitchen.Find()) }, // want `^%v drops NOT_FOUND from kitchen.Find: .*; use fmt.Errorf, which can wrap both$`
	"dropsText":    func() error { return xerrors.New(kitchen.Find().Error()) },                    // want `^xerrors.New drops NOT_FOUND from kitchen.Find`
}

func unlessMissing() error {
	err := kitchen.Find()
	if err == nil || xerrors.Is(err, status.ErrNotFound) {
		return err
	}
	return xerrors.Errorf("find: %v", err)
}

func unlessClassified() error {
	var classified *status.Error
	err := kitchen.Find()
	if err == nil || xerrors.As(err, &classified) {
		return err
	}
	return xerrors.Errorf("find: %v", err)
}

func unlessEnded() error {
	err := kitchen.Find()
	if err == nil || xerrors.Is(err, io.EOF) {
		return err
	}
	return xerrors.Errorf("find: %v", err) // want `^%v drops NOT_FOUND`
}
