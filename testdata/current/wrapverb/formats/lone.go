package formats

import "errors"

func taken(fmt string, err error) error {
	return errors.New(fmt + ": " + err.Error()) // want `errors.New drops`
}
