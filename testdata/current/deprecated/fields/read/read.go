package read

import "github.com/firebase/genkit/go/core/status"

type (
	promoted struct{ *status.Error }
	hiding   struct {
		*status.Error
		Status int
	}
	own struct{ HTTPCode, Source int }
)

func codes(e *status.Error, p promoted, h hiding, o own) []int {
	bare := &status.Error{Status: status.NotFound}
	_ = status.Error{Status: status.NotFound, HTTPCode: 404} // want `the field HTTPCode is deprecated; .* set Status alone`
	_ = e.Source                                             // want `the field Source is deprecated; Genkit never sets`
	return []int{
		e.HTTPCode,    // want `the field HTTPCode is deprecated; use Status.HTTPCode\(\), but .* may disagree`
		p.HTTPCode,    // want `use Status.HTTPCode\(\), but .* may disagree`
		h.HTTPCode,    // want `whose Status is hidden`
		bare.HTTPCode, // want `may disagree`
		o.HTTPCode, o.Source,
	}
}

func relabelled(e *status.Error) int {
	e.Status = status.Aborted
	return e.HTTPCode // want `may disagree`
}
