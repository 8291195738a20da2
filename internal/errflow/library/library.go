// Package library gives the meaning of calls whose bodies are not read, and of the tests and literals of errors.
// It applies the roles of package models, and names no library itself.
package library

import (
	"go/ast"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/state"
)

// A Library evaluates such code in one declaration.
type Library struct {
	*source.Package
	*state.State
	Events *event.Recorder
	// Declaration is the one at hand.
	Declaration ast.Node
	// Assign does what an assignment does, for errors.As.
	Assign func(target ast.Expr, x source.Operand)
	// Unpacked holds the package's fields of error types whose error a function takes out again.
	Unpacked map[*types.Var]bool
	// Condition is the whole of the condition that is being evaluated, or nil.
	Condition ast.Node

	// harmless holds the mentions of parameters that only log them or compare them with nil.
	harmless map[*ast.Ident]bool
	// streams is whether a response has been flushed, or written to in a callback.
	streams bool
	// searched holds the errors that each loop compares with the entries of a table.
	searched map[*cond.Loop][]domain.Ref
}

// Call evaluates a function that makes or examines an error or a status, or defines an action. For any other it returns nil.
func (l *Library) Call(c *event.Call) []*domain.Value {
	for _, evaluate := range []func(*event.Call) []*domain.Value{l.wrapCall, l.errorCall, l.statusCall, l.actionCall} {
		if results := evaluate(c); results != nil {
			return results
		}
	}
	return nil
}

// Searched returns the errors that a loop compares with the entries of a table.
func (l *Library) Searched(loop *cond.Loop) []domain.Ref { return l.searched[loop] }

func (l *Library) emit(at ast.Node, detail domain.Detail, origins []*domain.Origin) {
	l.Events.Emit(event.NewUse(at, detail, origins))
}
