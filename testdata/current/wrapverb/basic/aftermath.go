package basic

import (
	"fmt"

	"example.com/current/support/store"
)

func fallback(path string) error {
	if err := store.Open(path); err != nil {
		if second := store.Reserve(0); second != nil {
			return fmt.Errorf("%w; nor does the fallback work: %v", err, second)
		}
	}
	return nil
}

func sideBySide(path string) error {
	err, second := store.Open(path), store.Reserve(0)
	if err != nil && second != nil {
		return fmt.Errorf("%w; nor does the other work: %v", err, second) // want `use %w for it too`
	}
	return nil
}
