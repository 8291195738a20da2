package interpreter

import (
	"go/ast"
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// A Loop is a for statement. It is kept across passes over enclosing loops.
type Loop struct {
	Syntax ast.Stmt
	// Outer is the loop around it in the same function, or nil.
	Outer *Loop
	// head is the env at the top. Starting from it again keeps nested loops from costing exponential time.
	head *domain.Env
	// searched are the errors that it compares with the entries of a table.
	searched []domain.Ref
}

// iterate runs a loop to its fixed point. enter evaluates the header, leaving
// the env for the body, and returns the env in which the loop ends.
func (in *Interpreter) iterate(stmt ast.Stmt, label string, enter func() *domain.Env, body *ast.BlockStmt, post ast.Stmt) {
	f, outerGuard, jumps := in.Frame, in.Guard, in.Frame.jumps
	l := f.loops[stmt]
	if l == nil {
		l = &Loop{Syntax: stmt, Outer: f.Loop}
		f.loops[stmt] = l
	}
	in.observers.Looped(Starts, l)
	l.head = domain.JoinEnvs(l.head, in.env)
	f.Loop = l
	var exit *domain.Env
	for previous := (*domain.Env)(nil); l.head != previous && in.budget >= 0; {
		previous = l.head
		t := &target{label: label, loop: l}
		f.targets = append(f.targets, t)
		in.env, in.Guard = l.head, outerGuard.under(domain.Nothing)
		t.breaks.Add(enter())
		in.stmts(body.List)
		t.continues.Add(in.env)
		in.env = t.continues.Joined()
		in.stmt(post, "")
		l.head, exit = domain.JoinEnvs(l.head, in.env), t.breaks.Joined()
		f.targets = f.targets[:len(f.targets)-1]
	}
	f.Loop, in.Guard = l.Outer, outerGuard
	in.observers.Looped(Settles, l)
	in.env = exit
	if f.jumps > jumps {
		in.assume(domain.NewProbe(stmt.Pos(), l.searched), domain.False) // the table is not empty
	}
}

func (in *Interpreter) forStmt(stmt *ast.ForStmt, label string) {
	in.stmt(stmt.Init, "")
	if in.env == nil {
		return
	}
	in.iterate(stmt, label, func() *domain.Env {
		if stmt.Cond == nil {
			return nil
		}
		split := in.condition(stmt.Cond)
		in.env = split.onTrue
		return split.onFalse
	}, stmt.Body, stmt.Post)
}

func (in *Interpreter) rangeStmt(stmt *ast.RangeStmt, label string) {
	x := in.operandOf(stmt.X)
	in.iterate(stmt, label, func() *domain.Env {
		exit := in.env
		in.Guard.Inputs |= x.Inputs
		next := in.observers.Read(stmt.X, x, Operand{}, domain.Nothing)
		for _, variable := range []ast.Expr{stmt.Key, stmt.Value} {
			t := in.Info.TypeOf(variable)
			if t == nil {
				continue
			}
			v := in.element(stmt.X, x, t).Marked(next.Marks...)
			if variable == stmt.Key && gotype.IsMap(x.Type) && gotype.IsError(t) {
				v = in.unknownValue(t, variable, types.ExprString(variable)) // the origins of a map are those of its values
			}
			if gotype.Signature(x.Type) != nil && gotype.IsError(t) {
				v = v.WithNilness(domain.MaybeNil)
			}
			in.assign(variable, Operand{Value: v})
		}
		return exit
	}, stmt.Body, nil)
}

// receive evaluates <-ch.
func (in *Interpreter) receive(expr *ast.UnaryExpr) *domain.Value {
	x := in.operandOf(expr.X)
	if context := DoneContext(in.Info, expr); context != nil {
		in.Guard.ContextEnded = true
		in.Frame.Mark(domain.Mark{Kind: asksContext})
		if ref, ok := in.RefTo(context); ok {
			in.Guard.done = &ref
		}
	}
	v := in.element(expr.X, x, gotype.Element(x.Type)).With(func(v *domain.Value) { v.Inputs |= domain.Outside })
	return in.observers.Read(expr, x, Operand{}, v)
}

// DoneContext returns ctx for <-ctx.Done(), and otherwise nil.
func DoneContext(info *types.Info, receive *ast.UnaryExpr) ast.Expr {
	if call, ok := ast.Unparen(receive.X).(*ast.CallExpr); ok {
		if done, ok := call.Fun.(*ast.SelectorExpr); ok && is(info.TypeOf(done.X), models.Context) {
			return done.X
		}
	}
	return nil
}
