// Package hooks finds the functions that a library runs for a request, and that no call defines.
package hooks

import (
	"go/ast"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
)

// Track makes the tracker.
func Track(c event.Context) event.Tracker { return tracker{Context: c} }

type tracker struct {
	event.Base
	event.Context
}

// Ended finds the hooks that a function stores or returns.
//
//	&ai.Hooks{WrapTool: hook}
//	func(next ai.ModelFunc) ai.ModelFunc { return hook }
func (t tracker) Ended(f *event.Function) []domain.Mark {
	for _, s := range f.Stores {
		if len(s.Names) == 1 && gotype.Signature(s.Type) != nil {
			t.noteHook(s, models.OfField(s.Owner.Type, s.Names[0]).Role)
			t.noteDefaultHandler(s)
		}
	}
	if !gotype.IsFactory(f.Signature) || !models.IsModelFunction(gotype.Signature(f.Signature.Results().At(0).Type())) {
		return nil
	}
	if params := f.Signature.Params(); params.Len() == 1 && types.Identical(params.At(0).Type(), f.Signature.Results().At(0).Type()) {
		for _, r := range f.Returns {
			t.define(r.Stmt, domain.Middleware, r.Results[0].Origins, r.Results[0].Marks)
		}
	}
	return nil
}

func (t tracker) noteHook(s *event.Store, role models.Role) {
	switch role {
	case models.WrapGenerate:
		t.define(s.Node, domain.GenerateMiddleware, s.Origins, s.Marks)
	case models.WrapTool:
		t.define(s.Node, domain.ToolMiddleware, s.Origins, s.Marks)
	case models.WrapModel:
		t.define(s.Node, domain.Middleware, s.Origins, s.Marks)
	}
}

// noteDefaultHandler sees fiber.Config{ErrorHandler: fiber.DefaultErrorHandler}.
func (t tracker) noteDefaultHandler(s *event.Store) {
	if s.Callee == nil {
		return
	}
	if fn, _ := s.Callee.Func.(*types.Func); t.Model(fn).Has(models.AnswersErrors) {
		t.Emit(event.NewUse(s.Node, domain.Send{}, wiring.HandlerFailures(fn.Signature())))
	}
}

// Called finds the functions that make the hooks for each generation: ai.WithUse(middleware).
func (t tracker) Called(c *event.Call) {
	if c.Model.Role != models.UseMiddleware {
		return
	}
	for _, x := range c.Args {
		marks, inside := x.Marks, x.Type
		if x.Concrete != nil {
			inside = x.Concrete
		}
		if build := gotype.Method(inside, models.BuildMethod); build != nil && t.Summary(build) != nil {
			marks = domain.Union(marks, t.Summary(build).Marks, domain.MaxMarks)
		}
		t.define(c.Node, domain.GenerateMiddleware, nil, marks)
	}
}

// Inherited gives the marks of a function to the use by which a helper defines an action with it.
func (tracker) Inherited(u *event.Use, arg source.Operand, _ *event.Call) bool {
	if _, defines := u.Detail.(domain.Define); defines {
		u.Marks = domain.Union(u.Marks, arg.Spreading(domain.IntoDefinition), domain.MaxMarks)
	}
	return true
}

func (t tracker) define(at ast.Node, action domain.Action, origins []*domain.Origin, marks []domain.Mark) {
	u := event.NewUse(at, domain.Define{Action: action, At: t.Step(at, "").Place}, origins)
	u.Marks = (&domain.Value{Marks: marks}).Spreading(domain.IntoDefinition)
	t.Emit(u)
}
