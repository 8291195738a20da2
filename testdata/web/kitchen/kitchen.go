// Package kitchen gives the handlers their errors.
//
// Each handler has a name that says what its client gets: one that starts with "leaks" reads
// [Secret], one that starts with "hides" gets 500 in place of 404, and any other does neither.
package kitchen

import (
	"html/template"

	"github.com/firebase/genkit/go/core/status"
)

// Secret is the text that no client should read.
const Secret = "the pantry at 10.0.0.7"

// Cook fails with a private UNAVAILABLE.
func Cook() error { return status.Errorf(status.ErrUnavailable, Secret) }

// Find fails with a public NOT_FOUND.
func Find() error { return status.PublicErrorf(status.ErrNotFound, "no such dish") }

// Page prints its data.
var Page = template.Must(template.New("page").Parse("{{.}}"))
