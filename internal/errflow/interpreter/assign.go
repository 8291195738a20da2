package interpreter

import (
	"go/ast"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

// assign stores x in what target denotes.
func (in *Interpreter) assign(target ast.Expr, x source.Operand) {
	target = ast.Unparen(target)
	if id, ok := target.(*ast.Ident); ok && id.Name == "_" {
		return
	}
	s := event.Store{Node: target, Operand: x, Into: in.Info.TypeOf(target), Variable: in.LocalVariable(target), IsAssignment: true}
	in.convert(x, s.Into)
	v := in.stored(x)
	switch target := target.(type) {
	case *ast.Ident:
		if s.Variable != nil {
			if s.Variable.Pos() != target.Pos() {
				s.Old = in.Get(s.Variable)
			}
			in.events.Stored(s)
			in.Bind(s.Variable, v, target.Pos())
			return
		}
		in.Wires.PutInto(target, v)
	case *ast.IndexExpr:
		s.Names, s.Owner = in.eval(target.Index).Phrases, in.operandOf(target.X)
		in.Add(target.X, v)
	case *ast.SelectorExpr:
		in.Wires.PutInto(target, v)
		if in.Info.Selections[target] != nil { // and not a variable of another package
			s.Names, s.Owner = []string{target.Sel.Name}, in.dereference(target, target.X)
			in.assignField(target, v)
		}
	case *ast.StarExpr:
		s.Owner = in.dereference(target, target.X)
		in.Add(target.X, v)
	}
	in.events.Stored(s)
	in.Wires.HandOn(x)
	in.lib.PutCallee(func() domain.Symbol { return in.Wires.PlaceOf(target) }, x)
	_, isLocal := in.RefTo(s.Owner.Expr)
	in.Wires.CarryInto(target, v, isLocal)
}

func (in *Interpreter) assignField(target *ast.SelectorExpr, v *domain.Value) {
	field := in.Info.Uses[target.Sel].(*types.Var)
	if ref, ok := in.RefTo(target); ok {
		in.SetField(ref, v)
		in.setVia[field] = ref.Cell
	} else if v.IsNotable() {
		// list[i].field = v
		in.Add(target.X, domain.Nothing.WithField(in.Wires.KnownField(field, v.Detached(), domain.Nothing)))
	}
}

// stored returns the value that a variable has once x is assigned to it.
func (in *Interpreter) stored(x source.Operand) *domain.Value {
	return x.With(func(v *domain.Value) {
		if x.Type != nil && !types.IsInterface(x.Type) {
			v.Concrete = x.Type
		}
		if len(v.Origins) > 0 {
			v.Aliases = in.ViewOf(x, domain.SameError)
		}
		// A flag that is set under a test stands for that test.
		if code, _ := v.Int(); v.Const != "" && v.Probe == nil && (isFlagType(x.Type) || isHTTPFailure(code)) {
			v.Probe = in.Deciders()
		}
	})
}

// convert notes that x becomes a value of type t, which may be an interface.
func (in *Interpreter) convert(x source.Operand, t types.Type) {
	in.lib.NoteUseAsData(x, t)
	in.Wires.Convert(x, t)
}

func isHTTPFailure(code int) bool { return code >= 400 && code < 600 }

// isFlagType reports whether t suits the verdict of a test: a boolean or an enumeration.
func isFlagType(t types.Type) bool {
	_, named := types.Unalias(t).(*types.Named)
	return gotype.IsBasic(t, types.IsBoolean) || (named && gotype.IsBasic(t, types.IsInteger|types.IsString) && !models.HasRole(t, models.Duration))
}

// isCodeType reports whether t can hold a status or an HTTP code.
func isCodeType(t types.Type) bool {
	return t != nil && (models.HasRole(t, models.StatusName) || types.Identical(t, types.Typ[types.Int]))
}
