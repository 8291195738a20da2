package interpreter

import (
	"go/ast"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// withStatusOfType returns what a literal of the error type t is, given the causes that it holds.
// The type itself may supply a status, which only a cause that has one can displace:
//
//	func (Quota) Unwrap() error { return status.ErrResourceExhausted }
func (in *Interpreter) withStatusOfType(lit ast.Expr, name string, t types.Type, causes []*domain.Origin) []*domain.Origin {
	s := in.Summary(gotype.Method(t, "Unwrap"))
	if s == nil || len(s.Results) != 1 {
		return causes
	}
	own := domain.Filter(s.Results[0].Origins, func(o *domain.Origin) bool { return o.Made == domain.Classified && !o.IsPlaceholder() })
	if len(own) == 0 {
		return causes
	}
	step := in.Step(lit, name+" has the status that its Unwrap gives")
	own = domain.ChangeOrigins(own, func(o *domain.Origin) {
		o.Source, o.Trail, o.Bare, o.IsVariable, o.MayMatchAny = name, []domain.Step{step}, false, false, true
	})
	return domain.AllOrigins(own, domain.NarrowOrigins(causes, domain.Only(domain.AnyStatus)))
}
