package interpreter

import (
	"go/ast"
	"go/constant"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

func (in *Interpreter) composite(lit *ast.CompositeLit, t types.Type) *domain.Value {
	fields := gotype.Struct(t)
	if fields == nil {
		return in.collectionLiteral(lit, t)
	}
	if is(t, models.Recovery) && !in.inTest {
		in.result.UsesRecovery = true
	}
	v := domain.Nothing
	var operands []Operand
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
		x := in.member(element, []string{field.Name()}, field.Type())
		operands = append(operands, x)
		in.putInField(field, x.Value)
		in.putWriter(func() domain.Symbol { return in.fieldSymbol(field) }, field.Type(), x)
		if x.IsNotable() {
			v = v.WithField(in.knownField(field, in.stored(x).Detached(), zeroValue(x.Type)))
		}
	}
	v = v.With(func(v *domain.Value) { v.Inputs = inputsOf(operands) })
	if gotype.IsError(t) || gotype.IsError(types.NewPointer(t)) {
		return in.errorLiteral(lit, t, v, operands)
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
		x := in.member(element, names, gotype.Element(t))
		inputs |= x.Inputs
		v = domain.Join(v, x.Detached().With(func(v *domain.Value) { v.Callee = nil }))
	}
	if gotype.IsMap(t) && len(lit.Elts) == 0 {
		inputs = domain.Outside
	}
	return v.With(func(v *domain.Value) { v.Inputs = inputs })
}

// member evaluates an element of a literal, which goes into a place of type t.
func (in *Interpreter) member(element ast.Expr, names []string, t types.Type) Operand {
	x := in.operandOf(element)
	if is(x.Type, models.StatusName) || is(gotype.Element(x.Type), models.StatusName) {
		in.values[ast.Unparen(element)] = x.Value
	}
	in.convert(x, t)
	in.handOn(x)
	in.observers.Stored(element, names, x.Value)
	return x
}

// errorLiteral evaluates a literal of an error type. v holds its fields.
func (in *Interpreter) errorLiteral(lit ast.Expr, t types.Type, v *domain.Value, operands []Operand) *domain.Value {
	name := types.TypeString(t, func(pkg *types.Package) string { return pkg.Name() })
	result := v.With(func(v *domain.Value) { v.Nil, v.Texts, v.Origins = domain.NotNil, nil, nil })
	if isStatusError(t) {
		result.Origins = in.statusLiteral(lit, name, t, v)
		return result
	}
	if gotype.HasMethod(t, "Unwrap") {
		result.Origins = chain(domain.Filter(operands, func(x Operand) bool { return gotype.IsError(x.Type) }))
		result.Origins = domain.MapOrigins(in.withStatusOfType(lit, name, t, result.Origins), func(o *domain.Origin) *domain.Origin { return o.WrappedIn(typeID(t)) })
	}
	if len(result.Origins) == 0 {
		classes := domain.PlainClass
		if models.HasHTTPCode(t) {
			classes = domain.HTTPFailure
		}
		made := domain.NewOrigin(domain.Plain, classes, name, in.Step(lit, name+" has no status"))
		made.MayMatch, made.MayMatchAny = []string{typeID(t)}, gotype.HasMethod(t, "Is")
		if gotype.HasMethod(t, "As") {
			made.Sure = 0 // it may pass for a status error
		}
		result.Origins = []*domain.Origin{made}
	}
	if is(t, models.Reply) {
		in.Emit(&Use{Node: lit, Use: domain.Use{Detail: domain.Send{}, Origins: v.EncodedTexts()}}, 0)
	}
	in.carryOff(lit, t, v)
	result.Origins = in.worded(t, v, in.noteEnclosure(lit, name, t, v, result.Origins))
	return in.observers.Built(NewError{At: lit, Value: result, Type: t})
}

// statusLiteral returns the origins of a status error written as a literal, which no sentinel matches.
func (in *Interpreter) statusLiteral(lit ast.Expr, name string, t types.Type, fields *domain.Value) []*domain.Origin {
	status, public, format := Operand{Value: domain.Unfollowed}, is(t, models.PublicError), ""
	for _, f := range fields.Fields {
		switch role := models.MemberOf(t, f.Name); {
		case role == models.StatusMember:
			status.Value = f.Value
		case role == models.MessageMember && len(f.Value.Phrases) == 1:
			format = f.Value.Phrases[0]
		}
	}
	if composite, ok := lit.(*ast.CompositeLit); ok {
		for _, element := range composite.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok && models.MemberOf(t, types.ExprString(pair.Key)) == models.PublicMember {
				c := in.Info.Types[pair.Value].Value
				public = c == nil || constant.BoolVal(c)
			}
		}
	}
	return domain.ChangeOrigins(in.classified(lit, name, in.sentinelsOf(status), format, public, nil), func(o *domain.Origin) {
		if !o.UserFacing {
			o.Matches = nil
		}
	})
}
