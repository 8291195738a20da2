package errflow

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
)

// A variation tells which variables differ from one pass of a loop to the next,
// and so whether a call in it is the same call again.
type variation struct {
	in      *interpreter
	loop    ast.Stmt
	varying map[*types.Var]bool
	// counters count attempts. They change a call only by picking an element for it.
	counters map[*types.Var]bool
}

var counterName = regexp.MustCompile(`(?i)attempt|retr|^tr(y|ies)`)

func (in *interpreter) variationOf(l *loop) *variation {
	v := &variation{in: in, loop: l.syntax, varying: map[*types.Var]bool{}, counters: map[*types.Var]bool{}}
	// One pass in source order is enough: whatever outlives a pass varies anyway.
	for n := range ast.Preorder(l.syntax) {
		switch n := n.(type) {
		case *ast.RangeStmt:
			if n == l.syntax || v.affects(n.X) {
				v.mark(n.Key, true)
				v.mark(n.Value, true)
			}
		case *ast.IncDecStmt:
			v.mark(n.X, true)
		case *ast.ValueSpec:
			for _, name := range n.Names {
				v.mark(name, v.anyVaries(n.Values))
			}
		case *ast.AssignStmt:
			varies := v.anyVaries(n.Rhs)
			for _, target := range n.Lhs {
				v.mark(target, varies || v.carriesOver(target, n))
			}
		case *ast.UnaryExpr:
			if variable := v.rootOf(n.X); n.Op == token.AND && variable != nil && within(variable.Pos(), l.syntax) {
				v.mark(n.X, true) // filled in by a call, as by a decoder
			}
		}
	}
	return v
}

// carriesOver reports whether an assignment changes, for the next pass, a variable that lives outside the loop.
func (v *variation) carriesOver(target ast.Expr, assignment *ast.AssignStmt) bool {
	variable := v.rootOf(target)
	if variable == nil || within(variable.Pos(), v.loop) {
		return false
	}
	// A new request or a rewound body is the same request again.
	t := v.in.info.TypeOf(target)
	return !isRequest(t) && !isContext(t) && (!isRequest(variable.Type()) || assignment.Tok != token.ASSIGN)
}

func (v *variation) rootOf(expr ast.Expr) *types.Var {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return v.in.localVariable(expr)
	case *ast.SelectorExpr:
		return v.rootOf(expr.X)
	case *ast.IndexExpr:
		return v.rootOf(expr.X)
	case *ast.StarExpr:
		return v.rootOf(expr.X)
	}
	return nil
}

func (v *variation) mark(target ast.Expr, varies bool) {
	variable := v.rootOf(target)
	if variable == nil || !varies {
		return
	}
	if hasBasicInfo(variable.Type(), types.IsInteger) && counterName.MatchString(variable.Name()) {
		v.counters[variable] = true
	} else if id, whole := ast.Unparen(target).(*ast.Ident); whole || !counterName.MatchString(types.ExprString(target)) {
		// Flags, results and contexts that a callback sets or a wrapper passes do not change what is asked.
		t := variable.Type()
		v.varying[variable] = id == nil || (!isContext(t) && !hasBasicInfo(t, types.IsBoolean) && !isNamed(t, "time", "Duration"))
	}
}

func (v *variation) anyVaries(exprs []ast.Expr) bool {
	for _, expr := range exprs {
		if v.affects(expr) || v.draws(expr) {
			return true
		}
	}
	return false
}

// affects reports whether expr mentions something that varies.
func (v *variation) affects(expr ast.Node) (affected bool) {
	mentions := func(root ast.Node, set map[*types.Var]bool) bool {
		for n := range ast.Preorder(root) {
			if id, ok := n.(*ast.Ident); ok && set[v.in.localVariable(id)] {
				return true
			}
		}
		return false
	}
	for n := range ast.Preorder(expr) {
		if index, ok := n.(*ast.IndexExpr); ok && mentions(index.Index, v.counters) {
			return true
		}
	}
	return mentions(expr, v.varying)
}

// draws reports whether expr takes the next thing from somewhere, as <-ch and scanner.Text() do.
func (v *variation) draws(expr ast.Expr) bool {
	if t := firstType(v.in.info.TypeOf(expr)); isRequest(t) || isContext(t) {
		return false
	}
	for n := range ast.Preorder(expr) {
		switch n := n.(type) {
		case *ast.UnaryExpr:
			if n.Op == token.ARROW {
				return true
			}
		case *ast.CallExpr:
			selector, isMethod := ast.Unparen(n.Fun).(*ast.SelectorExpr)
			if isMethod && v.rootOf(selector.X) != nil && drawName.MatchString(selector.Sel.Name) || drawName.MatchString(types.ExprString(n.Fun)) {
				return true
			}
		}
	}
	return false
}

var drawName = regexp.MustCompile(`^(?i:next|pop|dequeue|recv|receive|read|scan|text$|pick|choose|select|rotate|accept|take|fetch|prompt)`)
