// Package unchecked wraps the result of a call with no variable in between.
package unchecked

import (
	"bufio"
	"errors"
	"fmt"
	"net/http"

	"example.com/current/support/store"
	"github.com/firebase/genkit/go/core/status"
)

func reserve() error {
	return fmt.Errorf("reserve: %w", store.Reserve(1)) // want `^store.Reserve\(1\) is wrapped with no check for nil`
}

// Err tells what has gone wrong, and is asked once something has.
func explain(lines *bufio.Scanner) error { return fmt.Errorf("read: %w", lines.Err()) }

var errGone = status.ErrNotFound.Subtype("gone")

func isMissing(err error) bool { return errors.Is(err, status.ErrNotFound) }

func byPredicate(err, other error) int {
	switch {
	case isMissing(err):
		return 404
	case errors.Is(other, errGone):
		return 409
	case errors.Is(err, errGone): // want `^errGone is a subtype of status.ErrNotFound`
		return 410
	}
	return 500
}

func converted(e *status.Error) bool {
	return e.Status == status.Name("NOT_FOUND") || e.Status == status.Name("NOTFOUND") // want `no status "NOTFOUND"`
}

func serve(s *http.Server) error { return fmt.Errorf("serve: %w", s.ListenAndServe()) }
func stop(s *http.Server) error  { return fmt.Errorf("stop: %w", s.Close()) } // want `no check for nil`

func convertedEarly(isStrict bool) error {
	err := store.Reserve(1)
	converted := status.Convert(err)
	if isStrict {
		return converted // want `may be a nil pointer`
	}
	if err != nil {
		return converted
	}
	return nil
}
