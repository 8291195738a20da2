package interpreter

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// bind gives a local variable a new value.
func (in *Interpreter) bind(variable *types.Var, v *domain.Value, at token.Pos) {
	if in.env == nil {
		return
	}
	c := in.cellOf(variable)
	bound := *v
	bound.Stamp = at
	if v.Alias != nil && v.Alias.Cell == c {
		// In err = wrap(err), the view passes to what the old value was a view of.
		bound.Alias = nil
		if older := in.env.Get(c).Alias; older != nil {
			view := *older
			view.Relation = max(view.Relation, v.Alias.Relation)
			bound.Alias = &view
		}
	}
	if v.Code != "" || holdsErrorText(v) {
		in.noteDependent(c)
	}
	in.env = in.env.Set(c, &bound)
}

// assign stores x in what target denotes.
func (in *Interpreter) assign(target ast.Expr, x Operand) {
	target = ast.Unparen(target)
	if id, ok := target.(*ast.Ident); ok && id.Name == "_" {
		return
	}
	in.observers.Assigned(target, x)
	in.convert(x, in.Info.TypeOf(target))
	v := in.stored(x)
	var names []string
	switch target := target.(type) {
	case *ast.Ident:
		if variable := in.LocalVariable(target); variable != nil {
			if variable.Kind() == types.ResultVar && gotype.IsError(variable.Type()) {
				in.noteReplacement(x)
			}
			in.bind(variable, in.asCode(variable, x, v), target.Pos())
			return
		}
		in.putInto(target, v)
	case *ast.IndexExpr:
		names = in.eval(target.Index).Phrases
		in.eval(target.X)
		in.store(target.X, v)
	case *ast.SelectorExpr:
		names = []string{target.Sel.Name}
		in.assignField(target, v)
	case *ast.StarExpr:
		in.observers.Dereferenced(target, in.operandOf(target.X))
		in.store(target.X, v)
	}
	in.handOn(x)
	in.carryInto(target, v)
	in.observers.Stored(target, names, v)
}

func (in *Interpreter) assignField(target *ast.SelectorExpr, v *domain.Value) {
	in.putInto(target, v)
	if in.Info.Selections[target] == nil {
		return // a variable of another package
	}
	in.observers.Dereferenced(target, in.operandOf(target.X))
	if ref, ok := in.RefTo(target); ok {
		in.Update(ref, func(*domain.Value) *domain.Value { return v })
		if holdsErrorText(v) {
			in.noteDependent(ref.Cell)
		}
		in.setVia[in.Info.Uses[target.Sel].(*types.Var)] = ref.Cell
	} else if v.IsNotable() {
		// list[i].field = v
		in.store(target.X, domain.Nothing.WithField(in.knownField(in.Info.Uses[target.Sel].(*types.Var), v.Detached(), domain.Nothing)))
	}
}

// stored returns the value that a variable has once x is assigned to it.
func (in *Interpreter) stored(x Operand) *domain.Value {
	if id, ok := ast.Unparen(addressOperand(x.Expr)).(*ast.Ident); ok {
		in.addressed[in.LocalVariable(id)] = true
	}
	return x.With(func(v *domain.Value) {
		if x.Type != nil && !types.IsInterface(x.Type) {
			v.Concrete = x.Type
		}
		if len(v.Origins) > 0 && (v.Alias == nil || !v.Alias.IsHidden()) {
			v.Alias = in.viewOf(x, domain.SameError)
		}
		// A flag set under a test stands for that test.
		if v.Probe == nil && x.Constant != nil && isFlagType(x.Type) {
			v.Probe = domain.NewProbe(token.NoPos, in.Guard.Subjects)
		}
	})
}

// addressOperand returns x for &x, and otherwise nil.
func addressOperand(expr ast.Expr) ast.Expr {
	if address, ok := ast.Unparen(expr).(*ast.UnaryExpr); ok && address.Op == token.AND {
		return address.X
	}
	return nil
}

// store adds an element to the slice, map, channel or other holder that expr denotes.
func (in *Interpreter) store(expr ast.Expr, element *domain.Value) {
	if index, ok := ast.Unparen(expr).(*ast.IndexExpr); ok {
		expr = index.X
	}
	in.putInto(expr, element)
	ref, ok := in.RefTo(expr)
	if !ok {
		return
	}
	in.Update(ref, func(holder *domain.Value) *domain.Value {
		// A holder that is a parameter shows the element to its caller.
		for _, o := range holder.Origins {
			if o.Param != 0 && o.Symbol != "" && ref.Fields[0] == nil && len(element.Origins) > 0 {
				in.put(o.Symbol, element.Origins)
			}
		}
		return domain.Join(holder, element.With(func(v *domain.Value) {
			v.Stamp, v.Probe, v.Alias, v.Callee, v.Concrete = holder.Stamp, holder.Probe, holder.Alias, nil, holder.Concrete
		}))
	})
}
