package proof

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/genkit"
)

// NonNil reports whether an error, passed as any, is sure not to be nil. Nor may it
// be a nil pointer, whose Unwrap method may panic once it is wrapped.
func (x *Index) NonNil(err ast.Expr) bool {
	if err = ast.Unparen(err); x.isMade(err) || x.IsFixed(err) {
		return true
	}
	f, use := x.graphAt(err), x.cursor(err)
	if f == nil || f.BlockAt(err.Pos()) == nil {
		return false
	}
	subject, shown := f.Term(err), x.nonNilBy
	if ctx := x.contextOf(err); ctx != nil {
		subject, shown = f.Term(ctx), x.endedBy
	}
	// err != nil && use(err)
	for at := range use.Enclosing() {
		if test, ok := at.Parent().Node().(*ast.BinaryExpr); ok && test.Y == at.Node() && (test.Op == token.LAND || test.Op == token.LOR) &&
			proves(cond.Fact{Term: f.Term(test.X), Holds: test.Op == token.LAND}, subject, shown) && (isSteady(subject) || x.onlyReads(test, use)) {
			return true
		}
	}
	isMade := func(t *cond.Term) bool {
		return t.Op == cond.Literal || t.Op == cond.Call && x.isMade(asExpr(t.Node())) || t.Op == cond.Global && x.IsFixed(asExpr(t.Node()))
	}
	// In a function literal, a test may also come before the literal, if the variable is assigned only once.
	for b := f.BlockAt(err.Pos()); b != nil; b = b.Func.Outer.BlockAt(b.Func.Syntax.Pos()) {
		if b.Proves(subject, isMade, func(e *cond.Edge, t *cond.Term) bool {
			return proves(e.Fact(), t, shown) && (isSteady(t) || t == subject && b.Func == f && x.onlyReadsSince(e, b, use))
		}) {
			return true
		}
		if b.Func.Outer == nil || !isSteady(subject) || len(x.writes(x.variable(err))) > 1 {
			break
		}
	}
	return false
}

// proves reports whether a fact shows something of a subject. A flag that a loop carries may be about an earlier pass.
func proves(fact cond.Fact, subject *cond.Term, shown func(cond.Fact) *cond.Term) bool {
	isCarried := func(t *cond.Term) bool { return t.Op == cond.Merge && t.Kind == cond.Bool && t.Block().IsLoopHead() }
	return fact.Implies(func(f cond.Fact) bool { return shown(f) != nil && shown(f).Is(subject) }) && !fact.Reads(isCarried)
}

// nonNilBy returns the error that a simple condition shows not to be nil, or nil.
func (x *Index) nonNilBy(f cond.Fact) *cond.Term {
	err := f.NonZero()
	if _, target, ok := f.Match(); ok && !x.IsFixed(asExpr(target.Node())) {
		return nil
	}
	// An interface that holds a nil pointer is not nil.
	mayBeNilPointer := func(t *cond.Term) bool { return t.IsPointer && t.Op != cond.Literal && !x.isMade(asExpr(t.Node())) }
	test, _ := f.Node().(*ast.BinaryExpr)
	comparesPointer := test != nil && (gotype.IsPointer(x.info.TypeOf(test.X)) || gotype.IsPointer(x.info.TypeOf(test.Y)))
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

// isSteady reports whether no call can change what a term stands for.
func isSteady(t *cond.Term) bool {
	return !slices.Contains([]cond.Op{cond.Shared, cond.Field, cond.Index, cond.Global}, t.Op)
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
