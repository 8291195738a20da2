package source

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// An Operand is an evaluated expression. One of several results of a call has no Expr.
type Operand struct {
	*domain.Value
	Expr ast.Expr
	Type types.Type
}

// Is reports whether the operand's type has a role.
func (x Operand) Is(role models.TypeRole) bool { return models.HasRole(x.Type, role) }

// IsError reports whether the operand's type implements error.
func (x Operand) IsError() bool { return gotype.IsError(x.Type) }

// IsNil reports whether the operand is the word nil.
func (x Operand) IsNil() bool { return x.Value == domain.NilLiteral }

// InputsOf returns what any of the operands was computed from.
func InputsOf(operands []Operand) (inputs domain.Params) {
	for _, x := range operands {
		inputs |= x.Inputs
	}
	return inputs
}

// Pointee returns x for &x, and otherwise nil.
func Pointee(expr ast.Expr) ast.Expr {
	if address, ok := ast.Unparen(expr).(*ast.UnaryExpr); ok && address.Op == token.AND {
		return address.X
	}
	return nil
}
