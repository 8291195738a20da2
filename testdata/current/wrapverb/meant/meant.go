// Package meant keeps an error out of the chain on purpose.
package meant

import (
	"errors"
	"fmt"
	"strings"

	"example.com/current/support/store"
	"github.com/firebase/genkit/go/core/status"
)

func redacted(secret string) error {
	return errors.New(strings.ReplaceAll(store.Reserve(0).Error(), secret, "***"))
}

func onOneLine() error {
	return errors.New(strings.ReplaceAll(store.Reserve(0).Error(), "\n", " ")) // want `drops`
}

type (
	final  struct{ error }
	logged struct{ error }
)

func unpack(err error) error {
	if f, ok := err.(final); ok {
		return f.error
	}
	if l, ok := err.(logged); ok {
		println(l.error)
	}
	return err
}

func marked(isFinal bool) error {
	err := store.Reserve(0)
	if isFinal {
		return unpack(final{err})
	}
	return unpack(logged{err}) // want `has no Unwrap method`
}

func recognised() error {
	err := store.Reserve(0)
	if errors.Is(err, status.ErrInvalidArgument) {
		return fmt.Errorf("the server asked wrongly: %v", err) // want `drops INVALID_ARGUMENT`
	}
	if err != nil {
		return fmt.Errorf("reserve: %v", err) // want `drops`
	}
	return nil
}
