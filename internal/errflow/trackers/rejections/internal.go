package rejections

import (
	"go/ast"
	"go/constant"
	"go/token"

	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
)

// This file finds the rejections that blame the server.
//
//	if name == "" {
//		return status.Errorf(status.ErrInternal, "no name")
//	}

// blameServer tags a new INTERNAL error as a plain one would be.
func (t *tracker) blameServer(e interpreter.NewError, v *domain.Value) *domain.Value {
	if len(v.Origins) != 1 || !isInternalMadeAt(e.At, v.Origins[0]) {
		return v
	}
	inputs, key := t.decidingInputs(e.At, v), t.missAtHand(nil)
	return v.WithOrigins(domain.ChangeOrigins(v.Origins, func(o *domain.Origin) {
		if inputs.AreAlone() && !t.isAskedFor {
			o.AddTag(domain.Tag{Kind: Rejects, Inputs: inputs})
		}
		if key.AreAlone() {
			o.AddTag(domain.Tag{Kind: Misses, Inputs: key})
		}
	}))
}

func isInternalMadeAt(at ast.Node, o *domain.Origin) bool {
	s, ok := o.Status()
	return ok && s == codes.Internal && len(o.Trail) > 0 && interpreter.NodeOf(o.Trail[0]) == at
}

// picksValue recognises a condition that singles out a value, by which a client asks for a failure:
//
//	mode == "crash"
//	input.Fail
func (t *tracker) picksValue(cond ast.Expr, holds bool) bool {
	switch cond := cond.(type) {
	case *ast.Ident, *ast.SelectorExpr:
		return holds
	case *ast.BinaryExpr:
		c := t.in.Info.Types[cond.Y].Value
		return cond.Op == token.EQL && holds && c != nil && c.Kind() == constant.String && constant.StringVal(c) != ""
	}
	return false
}
