package formatter

import (
	"errors"
	"fmt"

	"example.com/current/wrapverb/formatter/verbose"
)

// Only %v is sure to print what %w prints.
func verbs(name string) error {
	err := verbose.Find(name)
	switch {
	case err == nil:
		return nil
	case name == "v":
		return fmt.Errorf("find: %v", err) // want `drops`
	case name == "s":
		return fmt.Errorf("find: %s", err) // want `drops`
	}
	return errors.New("find: " + err.Error()) // want `drops`
}
