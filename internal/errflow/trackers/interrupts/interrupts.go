// Package interrupts finds the errors by which a tool pauses a generation.
package interrupts

import (
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// Pauses tags a tool's interrupt.
var Pauses = domain.TagKind{Name: "pauses", Notable: true}

// Track makes the tracker.
func Track(event.Context) event.Tracker { return tracker{} }

type tracker struct{ event.Base }

func (tracker) Built(e event.NewError) *domain.Value {
	if models.TypeOf(e.Type) != models.Interrupt {
		return e.Value
	}
	return e.Value.Tagged(Pauses)
}
