package errflow

import (
	"go/ast"
	"go/token"
	"go/types"
)

// A loop is the state of a for statement, kept across passes over enclosing loops.
type loop struct {
	syntax    ast.Stmt
	outer     *loop
	isCounted bool
	// head is the env at the top. Starting from it again keeps nested loops from costing exponential time.
	head     *env
	attempts []*attempt
	byCall   map[*ast.CallExpr]*attempt
	keys     map[keyUse]bool
}

// iterate runs a loop to its fixed point. enter evaluates the header, leaving
// the env for the body, and returns the env in which the loop ends.
func (in *interpreter) iterate(stmt ast.Stmt, label string, enter func() *env, body *ast.BlockStmt, post ast.Stmt) {
	f, outerGuard := in.frame, in.guard
	l := f.loops[stmt]
	if l == nil {
		l = &loop{syntax: stmt, outer: f.loop, byCall: map[*ast.CallExpr]*attempt{}, keys: map[keyUse]bool{}}
		f.loops[stmt] = l
		over, isRange := stmt.(*ast.RangeStmt)
		l.isCounted = post != nil || (isRange && hasBasicInfo(in.info.TypeOf(over.X), types.IsInteger))
	}
	for _, a := range l.attempts {
		in.env = in.env.set(a.cell, nil) // the attempts of an earlier run of the loop are over
	}
	l.head = joinEnvs(l.head, in.env)
	f.loop = l
	var exit *env
	for previous := (*env)(nil); l.head != previous && in.budget >= 0; {
		previous = l.head
		t := &target{label: label, loop: l}
		f.targets = append(f.targets, t)
		in.env, in.guard = l.head, outerGuard
		in.guard.nested, in.guard.failing, in.guard.unset = true, nil, nil
		t.breaks.add(enter())
		in.stmts(body.List)
		t.continues.add(in.env)
		in.env = t.continues.joined()
		in.stmt(post, "")
		l.head, exit = joinEnvs(l.head, in.env), t.breaks.joined()
		f.targets = f.targets[:len(f.targets)-1]
	}
	f.loop, in.guard = l.outer, outerGuard
	in.emitRetries(l)
	in.env = exit
}

func (in *interpreter) forStmt(stmt *ast.ForStmt, label string) {
	in.stmt(stmt.Init, "")
	if in.env == nil {
		return
	}
	if step, ok := stmt.Post.(*ast.IncDecStmt); ok {
		if l, ok := in.linkTo(step.X); ok {
			in.update(l, func(v *Value) *Value { return v.marked(in.fresh(stmt, counterSource)...) })
		}
	}
	in.iterate(stmt, label, func() *env {
		if stmt.Cond == nil {
			return nil
		}
		split := in.condition(stmt.Cond)
		in.env = split.onTrue
		return split.onFalse
	}, stmt.Body, stmt.Post)
}

func (in *interpreter) rangeStmt(stmt *ast.RangeStmt, label string) {
	x := in.operandOf(stmt.X)
	in.iterate(stmt, label, func() *env {
		exit := in.env
		in.guard.inputs |= x.Inputs
		if isNamed(elementType(x.typ), "time", "Time") {
			in.noteWait()
		}
		for _, variable := range []ast.Expr{stmt.Key, stmt.Value} {
			t := in.info.TypeOf(variable)
			if t == nil {
				continue
			}
			v := in.element(stmt.X, x, t)
			switch {
			case hasBasicInfo(x.typ, types.IsInteger):
				v = v.marked(in.fresh(stmt, counterSource)...)
			case signatureOf(x.typ) != nil && IsError(t):
				v = v.with(func(v *Value) { v.Nil = MaybeNil })
			}
			in.assign(variable, operand{Value: v})
		}
		return exit
	}, stmt.Body, nil)
}

// receive evaluates <-ch.
func (in *interpreter) receive(expr *ast.UnaryExpr) *Value {
	x := in.operandOf(expr.X)
	if call, ok := ast.Unparen(expr.X).(*ast.CallExpr); ok {
		if done, ok := call.Fun.(*ast.SelectorExpr); ok && isContext(in.info.TypeOf(done.X)) {
			in.guard.contextEnded = true
			if l, ok := in.linkTo(done.X); ok {
				in.guard.done = &l
			}
		}
	}
	element := elementType(x.typ)
	if isNamed(element, "time", "Time") {
		in.noteWait()
	}
	return in.element(expr.X, x, element).with(func(v *Value) { v.Inputs |= outside })
}

func within(pos token.Pos, node ast.Node) bool { return node.Pos() <= pos && pos < node.End() }
