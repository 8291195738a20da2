// Package walks does by hand what makes a comparison or a conversion sound.
package walks

import (
	"errors"

	"github.com/firebase/genkit/go/core/status"
)

func eachLink(err error) (names []status.Name) {
	for e := err; e != nil; e = errors.Unwrap(e) {
		if link, ok := e.(*status.Error); ok {
			names = append(names, link.Status)
		}
		if link, ok := err.(*status.Error); ok { // want `sees only the outermost`
			names = append(names, link.Status)
		}
	}
	return names
}

func joined(failures []string) error {
	var all []error
	for _, text := range failures {
		all = append(all, errors.New(text))
	}
	if len(all) == 0 {
		return nil
	}
	return status.Convert(errors.Join(all...))
}

func joinedUncounted(failures []string) error {
	var all []error
	for _, text := range failures {
		all = append(all, errors.New(text))
	}
	return status.Convert(errors.Join(all...)) // want `may be a nil pointer`
}
