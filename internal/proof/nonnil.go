package proof

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/genkit"
)

// NonNil reports whether an error, passed as any, is sure not to be nil. Nor may it
// be a nil pointer, whose Unwrap method may panic once it is wrapped.
func (x *Index) NonNil(err ast.Expr) bool {
	err = ast.Unparen(err)
	if x.isMade(err) || x.IsFixed(err) {
		return true
	}
	if ctx := x.contextOf(err); ctx != nil {
		return x.isGuarded(ctx, err)
	}
	return x.isGuarded(err, err)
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
	return x.Calls(expr, "errors.New", "fmt.Errorf") || IsError(t) && !types.IsInterface(t) && (!isPointer(t) || isUnary && address.Op == token.AND)
}

func isPointer(t types.Type) bool {
	if t == nil {
		return false
	}
	_, ok := t.Underlying().(*types.Pointer)
	return ok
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
	return isSentinel && len(x.historyOf(v).writes) == 0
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

// A guard is a stretch of code that is entered only with an error that is not
// nil, or with a context that has ended.
type guard struct {
	// subject is the mention that was tested or assigned.
	subject ast.Expr
	// since is the place of that test, and [from, to) is the stretch.
	since, from, to token.Pos
}

// maxGuards bounds how many guards before a use are tried.
const maxGuards = 64

// isGuarded reports whether use lies in a guard of subject, which cannot have changed since.
func (x *Index) isGuarded(subject, use ast.Expr) bool {
	path := x.pathOf(subject)
	if path == nil || x.HasGoto(use) || x.historyOf(path[0]).hidesPointer {
		return false
	}
	guards := x.historyOf(path[0]).guards
	guards = guards[:sort.Search(len(guards), func(i int) bool { return guards[i].from > use.Pos() })]
	return slices.ContainsFunc(guards[max(0, len(guards)-maxGuards):], func(g guard) bool {
		return use.Pos() < g.to && slices.Equal(x.pathOf(g.subject), path) && x.isUnchanged(path, g, use)
	})
}

// pathOf returns c, b and a for a.b.c, or nil if expr has anything but variables and fields.
func (x *Index) pathOf(expr ast.Expr) []*types.Var {
	v := x.variable(expr)
	if v == nil {
		return nil
	}
	selector, ok := ast.Unparen(expr).(*ast.SelectorExpr)
	if !ok || !v.IsField() {
		return []*types.Var{v}
	}
	if rest := x.pathOf(selector.X); rest != nil {
		return append([]*types.Var{v}, rest...)
	}
	return nil
}

// isUnchanged reports whether nothing writes to the path between a guard's test and a use.
func (x *Index) isUnchanged(path []*types.Var, g guard, use ast.Expr) bool {
	// The other operands of a call may be evaluated first.
	until, runsLater := use.End(), false
	for at := range x.cursor(use).Enclosing() {
		if at.Node().Pos() < g.since {
			break
		}
		switch node := at.Node().(type) {
		case *ast.CallExpr:
			until = max(until, node.Rparen)
		case *ast.ForStmt, *ast.RangeStmt:
			until = node.End()
		case *ast.FuncLit:
			runsLater = true
		}
	}
	isShared := false
	for _, v := range path {
		h := x.historyOf(v)
		next, _ := slices.BinarySearch(h.writes, g.since+1)
		if next < len(h.writes) && h.writes[next] <= until || runsLater && (h.isShared || h.isReassigned) {
			return false
		}
		isShared = isShared || h.isShared
	}
	return !isShared || x.onlyReads(x.cursor(g.subject), until, x.cursor(use))
}
