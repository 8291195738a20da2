// Package interrupts finds the errors by which a tool pauses a generation.
package interrupts

import (
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// Pauses tags a tool's interrupt.
var Pauses = domain.TagKind{Name: "pauses", Notable: true}

// Track returns the tracker's observer.
func Track(*interpreter.Interpreter) interpreter.Observer { return tracker{} }

type tracker struct{ interpreter.Bystander }

func (tracker) Built(e interpreter.NewError) *domain.Value {
	if models.TypeOf(e.Type) != models.Interrupt {
		return e.Value
	}
	return e.Value.Tagged(Pauses)
}
