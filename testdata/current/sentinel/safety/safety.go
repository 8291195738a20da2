package safety

import "github.com/firebase/genkit/go/core/status"

func isBusy(err error) bool {
	return(err) == status.ErrUnavailable // want `compares`
}

// A call is no value of a named boolean type, so these have no fix.

type answer bool

func named(err error, other answer) answer {
	if other {
		return !(err == status.ErrAborted) // want `compares`
	}
	return err == status.ErrAborted || other // want `compares`
}
