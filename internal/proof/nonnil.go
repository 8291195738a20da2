package proof

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/source"
	"github.com/statuslint/statuslint/internal/genkit"
)

// NonNil reports whether an error, passed as any, is sure not to be nil. Nor may it
// be a nil pointer, whose Unwrap method may panic once it is wrapped.
func (x *Index) NonNil(err ast.Expr) bool {
	if err = ast.Unparen(err); x.isMade(err) || x.IsFixed(err) {
		return true
	}
	f := x.graphAt(err)
	if f == nil || f.BlockAt(err.Pos()) == nil || IsInterface(x.info.TypeOf(err)) && slices.ContainsFunc(f.Term(err).Choices(), isHandedOver) && x.hidesNilPointer() {
		return false
	}
	g := goal{x, f, x.cursor(err), err, x.nonNilBy}
	if ctx := x.contextOf(err); ctx != nil {
		g.subject, g.shown = ctx, x.endedBy
	}
	if x.isLocalValue(f, g.subject) {
		return g.isGuardedInPlace() || g.isGuarded()
	}
	return g.isGuardedInPlace() || g.isGuardedAndUntouched()
}

// IsSetAt reports whether tests show, at a node, that the error which an earlier expression gave is not nil.
func (x *Index) IsSetAt(err ast.Expr, at ast.Node) bool {
	f := x.graphAt(at)
	if f == nil || f != x.graphAt(err) || f.BlockAt(at.Pos()) == nil {
		return false
	}
	t := f.Term(err)
	for e := range f.BlockAt(at.Pos()).Guards() {
		if e.Fact().Implies(func(fact cond.Fact) bool { return x.nonNilBy(fact) == t }) {
			return true
		}
	}
	return false
}

// A goal is to show something of a subject, where it is used.
type goal struct {
	*Index
	f       *cond.Func
	use     inspector.Cursor
	subject ast.Expr
	// shown returns what a simple condition shows it of, or nil.
	shown func(cond.Fact) *cond.Term
}

// follows reports whether the goal follows from the fact of a test, for a term of the subject.
// What other code can change must be read in that very test. A flag that a loop carries may be about an earlier pass.
func (g goal) follows(fact cond.Fact, test ast.Node, t *cond.Term) bool {
	isCarried := func(t *cond.Term) bool { return t.Op == cond.Merge && t.Kind == cond.Bool && t.Block().IsLoopHead() }
	return !fact.Reads(isCarried) && fact.Implies(func(f cond.Fact) bool {
		tested := g.shown(f)
		if tested == nil || g.isLocalValue(g.f, g.subject) {
			return tested == t
		}
		read := asExpr(tested.Node())
		return read != nil && source.Within(read.Pos(), test) && g.isSame(read, g.subject)
	})
}

// isSame reports whether two expressions are one variable, or the same fields of one.
func (x *Index) isSame(a, b ast.Expr) bool {
	left, isField := ast.Unparen(a).(*ast.SelectorExpr)
	right, _ := ast.Unparen(b).(*ast.SelectorExpr)
	v := x.variable(a)
	return v != nil && v == x.variable(b) && (!v.IsField() || isField && right != nil && x.isSame(left.X, right.X))
}

// isGuardedInPlace recognises err != nil && use(err).
func (g goal) isGuardedInPlace() bool {
	for at := range g.use.Enclosing() {
		test, ok := at.Parent().Node().(*ast.BinaryExpr)
		if !ok || test.Y != at.Node() || test.Op != token.LAND && test.Op != token.LOR || gosyntax.EnclosingFunc(at) != gosyntax.EnclosingFunc(g.use) {
			continue
		}
		t := g.f.Term(g.subject)
		if g.follows(cond.Fact{Term: g.f.Term(test.X), Holds: test.Op == token.LAND}, test.X, t) && (g.isLocalValue(g.f, g.subject) || g.onlyReads(test, g.use)) {
			return true
		}
	}
	return false
}

// isGuarded is for a local value. In a function literal, its test may come before the literal if it is assigned only once.
func (g goal) isGuarded() bool {
	isMade := func(t *cond.Term) bool {
		return t.Op == cond.Literal || t.Op == cond.Call && g.isMade(asExpr(t.Node())) || t.Op == cond.Global && g.IsFixed(asExpr(t.Node()))
	}
	shows := func(e *cond.Edge, t *cond.Term) bool { return g.follows(e.Fact(), e.Node(), t) }
	for b := g.f.BlockAt(g.subject.Pos()); b != nil; b = b.Func.Outer.BlockAt(b.Func.Syntax.Pos()) {
		if b.Proves(g.f.Term(g.subject), isMade, shows) {
			return true
		}
		if b.Func.Outer == nil || len(g.writes(g.variable(g.subject))) > 1 {
			break
		}
	}
	return false
}

// isGuardedAndUntouched is for a subject that other code can change.
func (g goal) isGuardedAndUntouched() bool {
	b := g.f.BlockAt(g.subject.Pos())
	for e := range b.Guards() {
		if g.follows(e.Fact(), e.Node(), g.f.Term(g.subject)) && g.onlyReadsSince(e, b, g.use) {
			return true
		}
	}
	return false
}

// nonNilBy returns the error that a simple condition shows not to be nil, or nil.
func (x *Index) nonNilBy(f cond.Fact) *cond.Term {
	err := f.NonZero()
	if _, target, ok := f.Match(); ok && !x.IsFixed(asExpr(target.Node())) {
		return nil
	}
	test, _ := f.Node().(*ast.BinaryExpr)
	comparesPointer := test != nil && (gotype.IsPointer(x.info.TypeOf(test.X)) || gotype.IsPointer(x.info.TypeOf(test.Y)))
	if comparesPointer && !f.Holds && (IsInterface(x.info.TypeOf(test.X)) || IsInterface(x.info.TypeOf(test.Y))) {
		return nil // a nil interface differs from a nil pointer
	}
	// An interface that holds a nil pointer is not nil.
	mayBeNilPointer := func(t *cond.Term) bool { return t.IsPointer && t.Op != cond.Literal && !x.isMade(asExpr(t.Node())) }
	if err == nil || !comparesPointer && slices.ContainsFunc(err.Choices(), mayBeNilPointer) {
		return nil
	}
	return err
}

// endedBy returns the context that a simple condition shows to have ended, or nil.
func (x *Index) endedBy(f cond.Fact) *cond.Term {
	if f.Op != cond.Receive && x.nonNilBy(f) == nil {
		return nil
	}
	return f.Ended()
}

// isLocalValue reports whether an expression is a variable that only its own function assigns.
func (x *Index) isLocalValue(f *cond.Func, expr ast.Expr) bool {
	id, isName := ast.Unparen(expr).(*ast.Ident)
	return isName && !gotype.IsGlobal(x.Object(id)) && f.Term(id).Node() != id
}

func asExpr(node ast.Node) ast.Expr {
	expr, _ := node.(ast.Expr)
	return expr
}

// constructors are Genkit's functions that never return nil.
var constructors = []string{
	"core.NewError", "core.NewPublicError", "core/status.Errorf", "core/status.PublicErrorf", "core/status.NewSentinel", "core/status.Base",
	"core/status.Sentinel.Subtype", "core/status.Error.WithCause", "core/status.Error.WithDetails",
}

// isMade reports whether expr is an error that cannot be nil by its type or its form.
func (x *Index) isMade(expr ast.Expr) bool {
	if fn := x.callee(expr); fn != nil && slices.Contains(constructors, genkit.Symbol(fn)) {
		return true
	}
	t := x.info.TypeOf(expr)
	address, isUnary := expr.(*ast.UnaryExpr)
	return x.Calls(expr, "errors.New", "fmt.Errorf") || IsError(t) && !types.IsInterface(t) && (!gotype.IsPointer(t.Underlying()) || isUnary && address.Op == token.AND)
}

// IsFixed reports whether expr is a package's variable that keeps the error with
// which it is declared. Of another package, the names ErrX and EOF promise that.
func (x *Index) IsFixed(expr ast.Expr) bool {
	v := x.variable(expr)
	if v == nil || !gotype.IsGlobal(v) {
		return false
	}
	if v.Pkg() == x.pkg {
		values := x.Values(expr)
		return len(values) == 1 && (x.isMade(values[0]) || x.Values(values[0]) == nil && x.IsFixed(values[0]))
	}
	rest, hasPrefix := strings.CutPrefix(v.Name(), "Err")
	isSentinel := hasPrefix && token.IsExported(rest) || v.Name() == "EOF" || v.Pkg().Path() == "context"
	return isSentinel && len(x.writes(v)) == 0
}

// contextOf returns ctx for ctx.Err() and context.Cause(ctx), and otherwise nil.
func (x *Index) contextOf(expr ast.Expr) ast.Expr {
	call, _ := ast.Unparen(expr).(*ast.CallExpr)
	switch {
	case x.Calls(expr, "context.Cause"):
		return call.Args[0]
	case x.Calls(expr, "(context.Context).Err") && len(call.Args) == 0:
		if method, ok := call.Fun.(*ast.SelectorExpr); ok {
			return method.X
		}
	}
	return nil
}
