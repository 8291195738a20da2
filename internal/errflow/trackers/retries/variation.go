package retries

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/errflow/interpreter"
	"github.com/statuslint/statuslint/internal/errflow/models"
)

// A variation tells which variables differ from one pass of a loop, or call of a function literal, to the next,
// and so whether a call in it is the same call again.
type variation struct {
	*tracker
	loop    ast.Node
	varying map[*types.Var]bool
	// counters count attempts. They change a call only by picking an element for it.
	counters map[*types.Var]bool
}

func (t *tracker) variationOf(loop ast.Node) *variation {
	v := &variation{tracker: t, loop: loop, varying: map[*types.Var]bool{}, counters: map[*types.Var]bool{}}
	for n := range ast.Preorder(loop) {
		if step, ok := n.(*ast.IncDecStmt); ok {
			v.mark(step.X) // it may come after its use
		}
	}
	// One pass in source order is enough: whatever outlives a pass varies anyway.
	for n := range ast.Preorder(loop) {
		switch n := n.(type) {
		case *ast.RangeStmt:
			if n == loop || v.affects(n.X) {
				v.mark(n.Key)
				v.mark(n.Value)
			}
		case *ast.ValueSpec:
			for _, name := range n.Names {
				if v.anyVaries(n.Values) {
					v.mark(name)
				}
			}
		case *ast.AssignStmt:
			varies := v.anyVaries(n.Rhs)
			for _, target := range n.Lhs {
				if varies || v.carriesOver(target, n) {
					v.mark(target)
				}
			}
		case *ast.ExprStmt:
			v.markChanged(n.X)
		case *ast.UnaryExpr:
			if variable := v.rootOf(n.X); n.Op == token.AND && variable != nil && interpreter.Within(variable.Pos(), loop) {
				v.mark(n.X) // filled in by a call, as by a decoder
			}
		}
	}
	return v
}

// markChanged marks x for a call x.f() that is made only to change x, as to go on to its next key or model.
func (v *variation) markChanged(expr ast.Expr) {
	call, ok := expr.(*ast.CallExpr)
	if !ok || len(call.Args) > 0 {
		return
	}
	method, isMethod := call.Fun.(*ast.SelectorExpr)
	if fn := typeutil.StaticCallee(v.in.Info, call); isMethod && fn != nil && v.in.Summary(fn) != nil {
		if receiver, ok := method.X.(*ast.Ident); ok && domain.HasMark(v.in.Summary(fn).Marks, changesReceiver) {
			v.mark(receiver)
		}
	}
}

// isPerAttempt reports whether t is made anew for each attempt at the same thing.
func isPerAttempt(t types.Type) bool {
	return models.TypeOf(t) == models.Request || models.TypeOf(t) == models.Context
}

// carriesOver reports whether an assignment changes, for the next pass, a variable that lives outside the loop.
func (v *variation) carriesOver(target ast.Expr, assignment *ast.AssignStmt) bool {
	variable := v.rootOf(target)
	if variable == nil || interpreter.Within(variable.Pos(), v.loop) {
		return false
	}
	rewindsBody := models.TypeOf(variable.Type()) == models.Request && assignment.Tok == token.ASSIGN
	return !isPerAttempt(v.in.Info.TypeOf(target)) && !rewindsBody
}

// rootOf returns the local variable that expr is a part of, or nil.
func (t *tracker) rootOf(expr ast.Expr) *types.Var {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return t.in.LocalVariable(expr)
	case *ast.SelectorExpr:
		return t.rootOf(expr.X)
	case *ast.IndexExpr:
		return t.rootOf(expr.X)
	case *ast.StarExpr:
		return t.rootOf(expr.X)
	}
	return nil
}

func (v *variation) mark(target ast.Expr) {
	variable := v.rootOf(target)
	if variable == nil {
		return
	}
	t := variable.Type()
	_, isWhole := ast.Unparen(target).(*ast.Ident)
	switch {
	case gotype.IsBasic(t, types.IsInteger) && guess.CountsAttempts(variable.Name()):
		v.counters[variable] = true
	case isWhole:
		// Flags, delays and contexts do not change what is asked.
		v.varying[variable] = models.TypeOf(t) != models.Context && models.TypeOf(t) != models.Duration && !gotype.IsBasic(t, types.IsBoolean)
	case !guess.CountsAttempts(types.ExprString(target)):
		v.varying[variable] = true
	}
}

func (v *variation) anyVaries(exprs []ast.Expr) bool {
	return slices.ContainsFunc(exprs, func(expr ast.Expr) bool { return v.affects(expr) || v.drawsIn(expr) })
}

// affects reports whether expr mentions something that varies.
func (v *variation) affects(expr ast.Node) bool {
	for n := range ast.Preorder(expr) {
		if index, ok := n.(*ast.IndexExpr); ok && v.mentions(index.Index, v.counters) {
			return true
		}
	}
	return v.mentions(expr, v.varying)
}

func (t *tracker) mentions(root ast.Node, set map[*types.Var]bool) bool {
	for n := range ast.Preorder(root) {
		if id, ok := n.(*ast.Ident); ok && set[t.in.LocalVariable(id)] {
			return true
		}
	}
	return false
}

// drawsIn reports whether expr takes the next thing from somewhere, as <-ch and scanner.Text() do.
func (v *variation) drawsIn(expr ast.Expr) bool {
	if isPerAttempt(gotype.First(v.in.Info.TypeOf(expr))) {
		return false
	}
	for n := range ast.Preorder(expr) {
		switch n := n.(type) {
		case *ast.UnaryExpr:
			if n.Op == token.ARROW {
				return true
			}
		case *ast.CallExpr:
			if callee := typeutil.Callee(v.in.Info, n); callee != nil {
				if fn, _ := callee.(*types.Func); v.isDraw(fn, callee.Name()) {
					return true
				}
			}
		}
	}
	return false
}

// draws marks a function that receives, reads or changes something, and so may give another result on each call.
var draws = domain.MarkKind{Name: "draws"}

// changesReceiver marks a method that sets a part of its receiver, other than a count of attempts.
var changesReceiver = domain.MarkKind{Name: "changes its receiver"}

// isDraw judges a callee. fn is nil for a function value.
func (t *tracker) isDraw(fn *types.Func, name string) bool {
	if fn == nil {
		return guess.Draws(name)
	}
	if s := t.in.Summary(fn); s != nil && !s.Abstract {
		return domain.HasMark(s.Marks, draws)
	}
	return t.in.Model(fn).Has(models.Draws) || (!models.IsStandard(fn.Pkg()) && guess.Draws(name))
}

// Assigned notes a change to what outlives the function: a part of its receiver, or a variable of the package.
func (t *tracker) Assigned(target ast.Expr, x interpreter.Operand) {
	t.assigned = x.Expr
	t.noteResponse(target)
	root := t.rootOf(target)
	if root == nil || root.Kind() == types.RecvVar {
		t.in.Frame.Mark(domain.Mark{Kind: draws})
	}
	if root != nil && root.Kind() == types.RecvVar && !guess.CountsAttempts(types.ExprString(target)) {
		t.in.Frame.Mark(domain.Mark{Kind: changesReceiver})
	}
}
