package interpreter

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

func (in *Interpreter) composite(lit *ast.CompositeLit, t types.Type) *domain.Value {
	fields := gotype.Struct(t)
	if fields == nil {
		return in.collectionLiteral(lit, t)
	}
	if models.HasRole(t, models.Recovery) && !in.InTest(lit) {
		in.result.UsesRecovery = true
	}
	v := domain.Nothing
	var operands []source.Operand
	for i, element := range lit.Elts {
		var field *types.Var
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			key, _ := pair.Key.(*ast.Ident)
			field, _ = in.Info.Uses[key].(*types.Var)
			element = pair.Value
		} else if i < fields.NumFields() {
			field = fields.Field(i)
		}
		if field == nil {
			continue // the code does not compile
		}
		x := in.member(element, []string{field.Name()}, t, field.Type())
		operands = append(operands, x)
		in.Wires.PutInField(field, x.Value)
		symbol := func() domain.Symbol { return in.Wires.FieldSymbol(field) }
		in.lib.PutWriter(symbol, field.Type(), x)
		in.lib.PutCallee(symbol, x)
		if x.IsNotable() {
			v = v.WithField(in.Wires.KnownField(field, in.stored(x).Detached(), wiring.ZeroValue(field.Type())))
		}
	}
	v = v.With(func(v *domain.Value) { v.Inputs = source.InputsOf(operands) })
	if gotype.IsError(t) || gotype.IsError(types.NewPointer(t)) {
		return in.lib.ErrorLiteral(lit, t, v, operands)
	}
	return v
}

func (in *Interpreter) collectionLiteral(lit *ast.CompositeLit, t types.Type) *domain.Value {
	v := domain.Nothing
	var inputs domain.Params
	for _, element := range lit.Elts {
		var names []string
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			names, element = in.eval(pair.Key).Phrases, pair.Value
			v = domain.Join(v, &domain.Value{Phrases: names})
		}
		x := in.member(element, names, t, gotype.Element(t))
		inputs |= x.Inputs
		v = domain.Join(v, x.Detached().With(func(v *domain.Value) { v.Callee = nil }))
	}
	if gotype.IsMap(t) && len(lit.Elts) == 0 {
		inputs = domain.Outside
	}
	return v.With(func(v *domain.Value) { v.Inputs = inputs })
}

// member evaluates an element of a literal of type owner, which goes into a place of type t.
func (in *Interpreter) member(element ast.Expr, names []string, owner, t types.Type) source.Operand {
	x := in.operandOf(element)
	in.convert(x, t)
	in.Wires.HandOn(x)
	if x.Const == "" && x.IsNotable() {
		in.events.Stored(event.Store{Node: element, Operand: x, Into: t, Owner: source.Operand{Type: owner}, Names: names})
	}
	return x
}
