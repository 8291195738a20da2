package sentinel

import (
	"errors"
	"io"

	"example.com/current/support/store"
	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/ai/exp"
	"github.com/firebase/genkit/go/core"
	"github.com/firebase/genkit/go/core/status"
)

var errAsInterface error = status.ErrAborted.Subtype("conflict")

func comparisons(ok bool, err error) bool {
	if ok && err == status.ErrNotFound { // want `^== compares with status.ErrNotFound itself: .*; use errors.Is$`
		return true
	} else if store.ErrNoDish != err || !ok { // want `!= compares with store.ErrNoDish`
		return false
	}
	return (err == errAsInterface) == ok // want `== compares with errAsInterface`
}

func switches(err error) int {
	switch err { // want `switch compares with status.ErrNotFound`
	case nil:
		return 0
	case status.ErrNotFound, io.EOF: // gone
		return 1
	}
	switch err { // want `switch compares`
	case status.ErrNotFound:
		return 2
	case store.ErrNoDish:
		return 3
	}
	switch store.Reserve(0) { // want `switch compares`
	case status.ErrUnavailable:
		return 4
	}
	return 5
}

func shadowed(errors []string, err error) bool {
	return len(errors) > 0 && err == status.ErrNotFound // want `== compares`
}

func assertions(err error) bool {
	switch err.(type) {
	case *status.Error: // want `a type assertion to \*status.Error sees only the outermost error`
		return true
	}
	_, ok := err.(*core.GenkitError) // want `a type assertion to \*core.GenkitError`
	return ok
}

func neverMatches(err error) bool {
	return errors.Is(status.ErrNotFound, err) || // want `swap the arguments`
		errors.Is(err, status.ErrNotFound.Subtype("no dish")) || // want `made right here`
		errors.Is(err, status.Errorf(status.ErrNotFound, "no dish")) || // want `made right here`
		errors.Is(err, &status.Error{Status: status.NotFound}) // want `made right here`
}

func order(err error) int {
	switch {
	case errors.Is(err, status.ErrNotFound):
		return 1
	case errors.Is(err, ai.ErrModelNotFound): // want `ai.ErrModelNotFound is a subtype of status.ErrNotFound, which is handled above`
		return 2
	}
	_, found := store.Find("soup")
	if errors.Is(found, store.ErrNoDish) {
		return 3
	}
	if errors.Is(found, store.ErrSoldOut) { // want `store.ErrSoldOut is a subtype of store.ErrNoDish`
		return 4
	}
	return 0
}

func literal(direct bool) error {
	if direct {
		return &status.Error{Status: status.NotFound, Message: "gone"} // want `literal has no sentinel: errors.Is with status.ErrNotFound is false`
	}
	e := &status.Error{Status: status.Aborted} // want `literal has no sentinel`
	return e
}

func lookUp(name string) *status.Error {
	if name == "" {
		return status.Errorf(status.ErrNotFound, "no name")
	}
	return nil
}

func typedNil(err error, out *exp.AgentOutput[string], which int) error {
	switch which {
	case 0:
		return status.Convert(err) // want `^status.Convert\(err\) may be a nil pointer`
	case 1:
		return out.Error // want `out.Error may be a nil pointer`
	case 2:
		err = lookUp("soup") // want `may be a nil pointer`
		return err
	}
	var e *status.Error
	return e // want `e may be a nil pointer`
}
