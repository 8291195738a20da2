package ignored

import (
	"fmt"

	"example.com/current/support/store"
)

func ignored(name string) error {
	_, err := store.Find(name)
	if name == "line" {
		return fmt.Errorf("%v", err) //statuslint:ignore wrapverb the status is private
	}
	//statuslint:ignore leak,wrapverb the status is private
	if name == "statement" {
		return fmt.Errorf("%v", err)
	}
	if name == "other check" {
		return fmt.Errorf("%v", err) //statuslint:ignore leak not for this // want `drops NOT_FOUND`
	}
	return err //statuslint:ignore wrapverb no longer needed // want `nothing to suppress for wrapverb`
}

// declaration has its directive in its doc comment.
//
//statuslint:ignore wrapverb the status is private
func declaration(err error) error {
	return fmt.Errorf("%v", err)
}
