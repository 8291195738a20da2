package interpreter

import (
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// wrapCall evaluates a function whose error wraps its arguments, or returns nil.
func (in *Interpreter) wrapCall(c *Call) (results []*domain.Value) {
	if c.Model.Role != models.Wrap || c.ErrorIndex() < 0 {
		return nil
	}
	causes := domain.Filter(c.RoleArguments(), func(x Operand) bool { return gotype.HoldsErrors(x.Type) })
	if len(causes) == 0 {
		return nil
	}
	for range c.Signature.Results().Len() {
		results = append(results, domain.Unfollowed)
	}
	if len(causes) == 1 && gotype.IsError(causes[0].Type) {
		results[c.ErrorIndex()] = in.sameError(causes[0])
	} else {
		joining := *c
		joining.Args = causes
		results[c.ErrorIndex()] = in.joined(&joining)
	}
	in.observers.Called(c, results)
	return results
}
