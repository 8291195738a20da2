package interpreter

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
	"github.com/statuslint/statuslint/internal/errflow/source"
)

func (in *Interpreter) conversion(expr *ast.CallExpr) *domain.Value {
	x, t := in.operandOf(expr.Args[0]), in.Info.TypeOf(expr)
	switch {
	case x.IsNil():
		return domain.NilValue
	case gotype.IsError(t) && !types.IsInterface(t) && len(x.Origins) == 0:
		return in.lib.ErrorLiteral(expr, t, x.Value, nil)
	}
	in.convert(x, t)
	in.Wires.NoteAdapter(x, t)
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
				in.Wires.HandOn(x)
			}
			if i > 0 && len(x.Origins)+len(x.Marks) > 0 {
				in.events.Stored(event.Store{Node: x.Expr, Operand: x, Owner: args[0]})
			}
			values = append(values, x.With(func(v *domain.Value) { v.Callee, v.Concrete, v.Const = nil, nil, "" }))
		}
		return domain.JoinAll(values)
	case "print", "println":
		for _, x := range args {
			in.lib.Discard(x)
		}
	case "panic":
		if gosyntax.EndsProgram(in.Types, in.Syntax) {
			in.lib.Discard(args[0])
		}
		in.events.Stored(event.Store{Node: expr, Operand: args[0], IsPanic: true})
		in.lib.NotePanic(args[0].Value)
	case "recover":
		in.recovers, in.Draft.Recovers = true, true
		if in.onlySends() {
			return domain.Unfollowed
		}
		return domain.Unfollowed.With(func(v *domain.Value) {
			v.Texts = []*domain.Origin{domain.CrashText("a panic's value", in.Step(expr, "the panic is recovered here"))}
		})
	case "close":
		in.Add(args[0].Expr, domain.NilValue)
	case "make":
		_, isSlice := t.Underlying().(*types.Slice)
		if isSlice && gotype.IsErrorList(t) && len(args) > 1 && args[1].Const != "0" {
			state.Nil = domain.MaybeNil // its elements are
		}
		if isSlice && gotype.Signature(gotype.Element(t)) != nil {
			state.Inputs = 0 // a list of options holds what is put in it, and no more
		}
		return state
	case "new":
		if len(args) == 1 && !in.Info.Types[expr.Args[0]].IsType() {
			return args[0].Detached().With(func(v *domain.Value) { v.Nil, v.Const = domain.NotNil, "" })
		}
		if gotype.IsError(t) {
			return in.lib.ErrorLiteral(expr, t, domain.Nothing, nil)
		}
		return state
	}
	return &domain.Value{Inputs: source.InputsOf(args), Probe: in.Examined(args...)}
}

// onlySends reports whether the declaration sends on a channel, and calls nothing but the standard
// library. What it recovers from is then a send on a closed channel, whose text tells nothing.
func (in *Interpreter) onlySends() (sends bool) {
	outermost := in.Func
	for outermost.Outer != nil {
		outermost = outermost.Outer
	}
	for n := range ast.Preorder(outermost.Syntax) {
		switch n := n.(type) {
		case *ast.SendStmt:
			sends = true
		case *ast.CallExpr:
			_, isHarmless := outermost.Source(n.Fun).(*ast.FuncLit)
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
