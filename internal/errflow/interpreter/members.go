package interpreter

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/errflow/wiring"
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
	in.follow(expr, x)
	v := in.lib.MemberOfError(x, field.Name())
	if v == nil {
		v = in.field(expr, x, field)
	}
	return in.events.Read(expr, x, source.Operand{}, v)
}

// receiverOf returns x as the receiver of a method. Concrete is then the type that
// supplies the method, which for the method of an interface is that interface.
func (in *Interpreter) receiverOf(selection *types.Selection, x source.Operand) *domain.Value {
	return x.With(func(v *domain.Value) { v.Concrete = wiring.SupplierOf(selection.Recv(), selection.Index()) })
}

func (in *Interpreter) field(expr *ast.SelectorExpr, x source.Operand, field *types.Var) *domain.Value {
	t, isKnown := field.Type(), x.Field(field.Name()) != nil
	if gotype.IsError(t) && x.IsError() && models.IsStandardType(x.Type) && !isKnown {
		return &domain.Value{Origins: x.Origins, Nil: domain.NilUnseen, Inputs: x.Inputs} // the cause in an os.PathError or the like
	}
	v := in.Wires.FieldOf(x.Value, field)
	if writer, isSet := in.setVia[field]; isSet {
		if ref, ok := in.RefTo(expr); !ok || ref.Cell != writer {
			v = v.PerhapsNil()
		}
	}
	if !isKnown && len(v.Origins) > 0 {
		v = v.WithOrigins([]*domain.Origin{v.Origins[0].Through(in.Step(expr, "it is read from this field"), types.ExprString(expr))})
	}
	if !isKnown && models.IsFailureText(x.Type, field.Name()) {
		call := in.Term(x.Expr).Callee().Node()
		v = wiring.WithTexts(v, cmp.Or(in.Outcome(call, 1), domain.Nothing).Origins...)
	}
	if (x.IsError() || x.HasMark(partOfError)) && !gotype.IsError(t) && v.Probe == nil {
		v = v.With(func(v *domain.Value) { v.Probe = in.Examined(x) })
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
		in.lib.NoteMatch(expr, key, x)
	}
	v := in.element(expr.X, x, t).With(func(v *domain.Value) {
		if gotype.IsMap(x.Type) {
			v.Inputs, v.Nil = v.Inputs|key.Inputs, max(v.Nil, wiring.ZeroValue(t).Nil)
		} else if x.Inputs == 0 {
			v.Inputs = key.Inputs
		}
		v.Probe = in.Examined(x, key)
	})
	return in.events.Read(expr, x, key, v)
}

// partOfError marks an item of a list in an error, such as one of its reasons. A test of its fields is a test of the error.
var partOfError = domain.MarkKind{Name: "part of an error", Spread: domain.UntilReturn}

// element returns a key or element, of type t, of the collection x.
func (in *Interpreter) element(at ast.Expr, x source.Operand, t types.Type) *domain.Value {
	if wiring.CarriesErrors(t) && len(x.Origins) == 0 {
		return in.Wires.UnknownValue(t, at, types.ExprString(at)).WithNilness(max(domain.NilUnseen, x.Nil))
	}
	v := &domain.Value{Fields: x.Fields, Marks: x.Spreading(domain.IntoElements), Nil: max(x.Nil, domain.NilUnseen), Inputs: x.Inputs}
	if wiring.CarriesErrors(t) || gotype.IsAny(t) {
		v.Origins = x.Origins
	}
	if x.Probe != nil && gotype.Struct(t) != nil && !gotype.IsError(t) {
		v.Probe, v.Marks = in.Examined(x), append(slices.Clip(v.Marks), domain.Mark{Kind: partOfError})
	}
	if gotype.IsText(t) || gotype.IsAny(t) {
		v.Texts, v.Phrases = x.Texts, x.Phrases
	} else if wiring.CarrierOf(t) != nil {
		v.Texts = x.Texts
	} else {
		v.Texts = wiring.Contents(x.Texts, t)
	}
	if gotype.IsChannel(x.Type) || gotype.Signature(x.Type) != nil || gotype.GlobalVariable(in.Info, at) != nil {
		return wiring.WithStoredText(v, t, "")
	}
	return v
}
