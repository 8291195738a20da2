package interpreter

import (
	"go/ast"
	"go/constant"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

func (in *Interpreter) conversion(expr *ast.CallExpr) *domain.Value {
	x, t := in.operandOf(expr.Args[0]), in.Info.TypeOf(expr)
	switch {
	case x.IsNil():
		return domain.NilValue
	case gotype.IsError(t) && !types.IsInterface(t) && len(x.Origins) == 0:
		return in.errorLiteral(expr, t, x.Value, nil)
	}
	in.convert(x, t)
	in.noteAdapter(x, t)
	return in.stored(x)
}

func (in *Interpreter) builtin(expr *ast.CallExpr, name string) *domain.Value {
	args, t := in.operands(expr.Args), in.Info.TypeOf(expr)
	state := &domain.Value{Inputs: domain.Outside}
	switch name {
	case "append":
		var values []*domain.Value
		for i, x := range args {
			if i > 0 && !expr.Ellipsis.IsValid() {
				in.convert(x, gotype.Element(t))
				in.handOn(x)
			}
			in.observers.Stored(expr, nil, x.Value)
			values = append(values, x.With(func(v *domain.Value) { v.Callee, v.Concrete = nil, nil }))
		}
		return domain.JoinAll(values)
	case "print", "println":
		for _, x := range args {
			in.discard(x)
		}
	case "panic":
		if gosyntax.EndsProgram(in.Types, in.Frame.Syntax) {
			in.discard(args[0])
		}
		for _, u := range in.constructionsOf(args[0].Value) {
			u.Detail = domain.Flatten{IsPanic: true}
		}
	case "recover":
		in.recovers = true
		if in.onlySends() {
			return domain.Unfollowed
		}
		return domain.Unfollowed.With(func(v *domain.Value) {
			v.Texts = []*domain.Origin{domain.CrashText("a panic's value", in.Step(expr, "the panic is recovered here"))}
		})
	case "len":
		if ref, ok := in.RefTo(args[0].Expr); ok && gotype.IsErrorList(args[0].Type) {
			in.measured = domain.Union(in.measured, []domain.Ref{ref}, domain.MaxAliases)
		}
	case "close":
		in.store(args[0].Expr, domain.NilValue)
	case "make":
		_, isSlice := t.Underlying().(*types.Slice)
		if isSlice && gotype.IsErrorList(t) && len(args) > 1 && (args[1].Constant == nil || constant.Sign(args[1].Constant) != 0) {
			state.Nil = domain.MaybeNil // its elements are
		}
		if isSlice && gotype.Signature(gotype.Element(t)) != nil {
			state.Inputs = 0 // a list of options holds what is put in it, and no more
		}
		return state
	case "new":
		if len(args) == 1 && !in.Info.Types[expr.Args[0]].IsType() {
			return args[0].Detached().WithNilness(domain.NotNil)
		}
		if gotype.IsError(t) {
			return in.errorLiteral(expr, t, domain.Nothing, nil)
		}
		return state
	}
	return &domain.Value{Inputs: inputsOf(args), Probe: in.examined(expr.End(), args...)}
}

// onlySends reports whether the declaration sends on a channel, and calls nothing but the standard
// library. What it recovers from is then a send on a closed channel, whose text tells nothing.
func (in *Interpreter) onlySends() (sends bool) {
	for n := range ast.Preorder(in.root) {
		switch n := n.(type) {
		case *ast.SendStmt:
			sends = true
		case *ast.CallExpr:
			_, isHarmless := n.Fun.(*ast.FuncLit)
			switch callee := typeutil.Callee(in.Info, n).(type) {
			case *types.Builtin:
				isHarmless = callee.Name() != "panic"
			case *types.Func:
				isHarmless = models.IsStandard(callee.Pkg())
			}
			if !isHarmless {
				return false
			}
		}
	}
	return sends
}
