package dropped

import (
	"errors"

	"github.com/firebase/genkit/go/core"
)

func find() error { return core.NewError(core.NOT_FOUND, "no dish") }

func replaced() error {
	if err := find(); err != nil {
		return errors.New("no soup") // want `takes the place of NOT_FOUND from find: clients would get 500 instead of 404`
	}
	return nil
}

func recognised() error {
	err := find()
	var e *core.GenkitError
	if errors.As(err, &e) && e.Status == core.NOT_FOUND {
		return errors.New("no soup")
	}
	return err
}
