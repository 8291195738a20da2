package formats

import "errors"

func taken(fmt string) error {
	err := find()
	if err == nil {
		return nil
	}
	return errors.New(fmt + ": " + err.Error()) // want `errors.New drops`
}
