package directives

import (
	"fmt"

	"example.com/current/support/store"
)

func spellings(name string) error {
	_, err := store.Find(name)
	switch name {
	case "space":
		return fmt.Errorf("%v", err) // statuslint:ignore wrapverb private
	case "no-break spaces":
		return fmt.Errorf("%v", err) // statuslint:ignore wrapverb private
	case "block":
		return fmt.Errorf("%v", err) /* statuslint:ignore wrapverb private */
	case "block first":
		return /*statuslint:ignore wrapverb private*/ fmt.Errorf("%v", err)
	case "block of several lines":
		/*
		 * statuslint:ignore wrapverb private
		 */
		return fmt.Errorf("%v", err)
	case "after nolint":
		return fmt.Errorf("%v", err) //nolint:errorlint // on purpose //statuslint:ignore wrapverb private
	case "after nolint, above":
		//nolint:errorlint // statuslint:ignore wrapverb private
		return fmt.Errorf("%v", err)
	case "after a remark":
		return fmt.Errorf("%v", err) // on purpose //statuslint:ignore wrapverb private
	case "prose":
		// We could write //statuslint:ignore wrapverb private
		return fmt.Errorf("%v", err) // want `drops NOT_FOUND`
	case "commented out":
		/*
			//statuslint:ignore wrapverb private
		*/
		return fmt.Errorf("%v", err) // want `drops NOT_FOUND`
	}
	return err // statuslint:ignore wrapverb private // want `nothing to suppress`
}

func longCalls(name string) error {
	_, err := store.Find(name)
	switch name {
	case "first":
		return fmt.Errorf( //statuslint:ignore wrapverb private
			"%v",
			err,
		)
	case "argument":
		return fmt.Errorf(
			"%v",
			err, //statuslint:ignore wrapverb private
		)
	case "own line":
		return fmt.Errorf(
			"%v",
			//statuslint:ignore wrapverb private
			err,
		)
	case "last":
		return fmt.Errorf(
			"%v",
			err,
		) //statuslint:ignore wrapverb private
	}
	wrapped := fmt.Errorf(
		"%v", // want `drops NOT_FOUND`
		err,
	)
	return wrapped //statuslint:ignore wrapverb private // want `nothing to suppress`
}

func literals(name string, run func(func() error), keep func([]error)) {
	_, err := store.Find(name)
	run(func() error {
		if name == "" {
			return fmt.Errorf("%v", err) //statuslint:ignore wrapverb private
		}
		return fmt.Errorf("%v", err) // want `drops NOT_FOUND`
	}) //statuslint:ignore wrapverb private // want `nothing to suppress`
	keep([]error{
		fmt.Errorf("%v", err), //statuslint:ignore wrapverb private
		fmt.Errorf("%v", err), // want `drops NOT_FOUND`
	})
}
