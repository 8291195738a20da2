package library

import (
	"go/ast"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// This file follows the error of a method that is called by its name.
//
//	out := reflect.ValueOf(flow).MethodByName("Run").Call(in)
//	err, _ := out[1].Interface().(error)

// reflected marks such a method, and its results. The mark's name is the method's.
var reflected = domain.MarkKind{Name: "reflected", Spread: domain.IntoElements}

// reflectedMarks returns the marks of a result of a call into package reflect.
func reflectedMarks(c *event.Call) []domain.Mark {
	switch {
	case c.Receiver == nil || !models.IsReflection(c.Func):
		return nil
	case c.Func.Name() == "MethodByName" && len(c.Args[0].Phrases) == 1:
		return []domain.Mark{{Kind: reflected, Name: c.Args[0].Phrases[0]}}
	}
	return c.Receiver.MarksOf(reflected)
}

// untypedErrors is what x, which is not known to be an error, is as one of type t.
func (l *Library) untypedErrors(at ast.Node, x source.Operand, t types.Type) []*domain.Origin {
	origins := l.Wires.UnknownValue(t, at, "a type assertion").Origins
	for _, m := range x.MarksOf(reflected) {
		origins = append(origins, l.Wires.SymbolicValue(t, wiring.ReflectedSymbol(m.Name), at, m.Name, "it comes back from "+m.Name+", by reflection").Origins...)
	}
	return origins
}
