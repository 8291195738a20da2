package interpreter

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

func (in *Interpreter) selector(expr *ast.SelectorExpr, t types.Type) *domain.Value {
	selection := in.Info.Selections[expr]
	if selection == nil || selection.Kind() == types.MethodExpr {
		return in.object(in.Info.Uses[expr.Sel], expr, t)
	}
	x := in.operandOf(expr.X)
	field, ok := selection.Obj().(*types.Var)
	if !ok {
		return in.functionValue(expr, in.calleeName(expr), t, &domain.Callee{Func: selection.Obj(), Receiver: in.receiverOf(selection, x).Detached()})
	}
	in.observers.Dereferenced(expr, x)
	v := in.memberOfError(expr, x, field.Name())
	if v == nil {
		v = in.field(expr, x, field)
	}
	return in.observers.Read(expr, x, Operand{}, v)
}

// receiverOf returns x as the receiver of a method. Concrete is then the type that
// supplies the method, which for the method of an interface is that interface.
func (in *Interpreter) receiverOf(selection *types.Selection, x Operand) *domain.Value {
	return x.With(func(v *domain.Value) { v.Concrete = supplierOf(selection.Recv(), selection.Index()) })
}

func (in *Interpreter) field(expr *ast.SelectorExpr, x Operand, field *types.Var) *domain.Value {
	t, isKnown := field.Type(), x.Field(field.Name()) != nil
	if gotype.IsError(t) && gotype.IsError(x.Type) && models.IsStandardType(x.Type) && !isKnown {
		return &domain.Value{Origins: x.Origins, Nil: domain.NilUnseen, Inputs: x.Inputs} // the cause in an os.PathError or the like
	}
	v := in.fieldOf(x.Value, field)
	if writer, isSet := in.setVia[field]; isSet {
		if ref, ok := in.RefTo(expr); !ok || ref.Cell != writer {
			v = v.PerhapsNil()
		}
	}
	if !isKnown && len(v.Origins) > 0 {
		v = v.WithOrigins([]*domain.Origin{v.Origins[0].Through(in.Step(expr, "it is read from this field"), types.ExprString(expr))})
	}
	if (gotype.IsError(x.Type) || x.HasMark(partOfError)) && !gotype.IsError(t) && v.Probe == nil {
		v = v.With(func(v *domain.Value) { v.Probe = in.examined(expr.End(), x) })
	}
	return v
}

// fieldOf returns a field of v. Unless this function has set or tested it, it holds whatever the program puts there.
func (p *packageState) fieldOf(v *domain.Value, field *types.Var) *domain.Value {
	if known := v.Field(field.Name()); known != nil {
		return known.Value
	}
	result := &domain.Value{Nil: domain.NilUnseen, Inputs: v.Inputs, Texts: p.fieldTexts(v, field)}
	switch t := field.Type(); {
	case is(t, models.Response):
		result.Origins = []*domain.Origin{{Narrowing: domain.Only(domain.AnyHTTP), Source: field.Name()}}
	case carriesErrors(t):
		result.Origins = []*domain.Origin{unknownOrigin(t, p.fieldSymbol(field), field.Name())}
		if types.IsInterface(t) {
			result.Nil = max(result.Nil, v.Nil)
		}
		if models.IsFailureField(field) {
			result.Nil = domain.MaybeNil
		}
	}
	return result
}

func (in *Interpreter) knownField(field *types.Var, v, unset *domain.Value) domain.Field {
	return domain.Field{Name: field.Name(), Value: v, Unset: unset, Unencoded: in.isUnencoded(field)}
}

// memberOfError evaluates a field or method that tells the status or text of an error or a response, or returns nil.
func (in *Interpreter) memberOfError(at ast.Expr, x Operand, name string) *domain.Value {
	probe := func(cases []domain.Case) *domain.Probe { return domain.NewProbe(at.End(), in.SubjectsOf(x), cases...) }
	role := models.MemberOf(x.Type, name)
	if role == models.NoMemberRole {
		return nil
	}
	v := &domain.Value{Inputs: x.Inputs}
	switch role {
	case models.StatusMember:
		v.Probe = probe(domain.StatusCases(domain.AnyError))
	case models.AnsweredMember:
		v.Probe = httpCodeProbe(at, probe(domain.StatusCases(domain.AnyError)))
	case models.MessageMember:
		v.Texts, v.Probe = x.Origins, in.examined(at.End(), x)
	case models.PublicMember:
		v.Probe = in.publicProbe(at, x)
	case models.ResponseCode:
		v.Probe = probe(domain.HTTPCases())
	case models.ResponseDetail:
		v.Probe = in.examined(at.End(), x)
	}
	return v
}

func (in *Interpreter) index(expr *ast.IndexExpr, t types.Type) *domain.Value {
	if gotype.Signature(in.Info.TypeOf(expr.X)) != nil {
		return in.eval(expr.X) // an instance of a generic function
	}
	x, key := in.operandOf(expr.X), in.operandOf(expr.Index)
	// A map with no known keys counts or remembers texts, and gives them no meaning.
	if gotype.IsText(key.Type) && len(x.Phrases) > 0 {
		in.noteMatch(expr, key, x)
	}
	v := in.element(expr.X, x, t).With(func(v *domain.Value) {
		if gotype.IsMap(x.Type) {
			v.Inputs, v.Nil = v.Inputs|key.Inputs, max(v.Nil, zeroValue(t).Nil)
		} else if x.Inputs == 0 {
			v.Inputs = key.Inputs
		}
		v.Probe = in.examined(expr.End(), x, key)
	})
	return in.observers.Read(expr, x, key, v)
}

// partOfError marks an item of a list in an error, such as one of its reasons. A test of its fields is a test of the error.
var partOfError = domain.MarkKind{Name: "part of an error", Spread: domain.UntilReturn}

// element returns a key or element, of type t, of the collection x.
func (in *Interpreter) element(at ast.Expr, x Operand, t types.Type) *domain.Value {
	if carriesErrors(t) && len(x.Origins) == 0 {
		return in.unknownValue(t, at, types.ExprString(at)).WithNilness(max(domain.NilUnseen, x.Nil))
	}
	v := &domain.Value{Fields: x.Fields, Marks: x.Spreading(domain.IntoElements), Nil: max(x.Nil, domain.NilUnseen), Inputs: x.Inputs}
	if carriesErrors(t) || gotype.IsAny(t) {
		v.Origins = x.Origins
	}
	if x.Probe != nil && gotype.Struct(t) != nil && !gotype.IsError(t) {
		v.Probe, v.Marks = in.examined(at.End(), x), append(slices.Clip(v.Marks), domain.Mark{Kind: partOfError})
	}
	if gotype.IsText(t) || gotype.IsAny(t) {
		v.Texts, v.Phrases = x.Texts, x.Phrases
	} else if carrierOf(t) != nil {
		v.Texts = x.Texts
	}
	if gotype.IsChannel(x.Type) || gotype.GlobalVariable(in.Info, at) != nil {
		return fromAfar(v, t, "")
	}
	return v
}
