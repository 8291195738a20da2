// Package interrupts finds the errors by which a tool pauses a generation or answers the model.
package interrupts

import (
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

var (
	// Pauses tags a tool's interrupt.
	Pauses = domain.TagKind{Name: "pauses", Notable: true}
	// TellsModel tags an error that the model gets as the tool's answer, and that so fails no generation.
	TellsModel = domain.TagKind{Name: "tells the model", Notable: true, Wraps: true}
)

// Steers reports whether the tool loop takes o for something other than a failure.
func Steers(o *domain.Origin) bool { return o.Has(Pauses) || o.Has(TellsModel) }

// Track makes the tracker.
func Track(event.Context) event.Tracker { return tracker{} }

type tracker struct{ event.Base }

func (tracker) Built(e event.NewError) *domain.Value {
	switch models.TypeOf(e.Type) {
	case models.Interrupt:
		return e.Value.Tagged(Pauses)
	case models.ToolFeedback:
		return e.Value.Tagged(TellsModel)
	}
	return e.Value
}
