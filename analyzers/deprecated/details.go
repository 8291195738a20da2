package deprecated

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/genkit"
)

// detailWrites tells which errors the package adds details to. core.NewError
// always made the Details map, and status.Errorf leaves it nil, so after a plain
// rename e.Details[k] = v would panic.
type detailWrites struct {
	// calls are the constructors whose result is written to.
	calls map[ast.Expr]bool
	// anyCall is set if some write is to an error that could come from anywhere.
	anyCall bool
}

func (w detailWrites) reach(call *ast.CallExpr) bool { return w.anyCall || w.calls[call] }

func (c *checker) findDetailWrites() detailWrites {
	writes := detailWrites{calls: map[ast.Expr]bool{}}
	for _, field := range c.errorFields("Details") {
		selector, ok := field.Node().(*ast.SelectorExpr)
		if !ok || !c.addsToMap(field, true) || c.assignsBefore(field) {
			continue
		}
		values, known := c.valuesOf(selector.X)
		writes.anyCall = writes.anyCall || !known
		for _, value := range values {
			if call := c.constructorOf(value); call != nil {
				writes.calls[call] = true
			} else if literalOf(value) == nil {
				writes.anyCall = true
			}
		}
	}
	return writes
}

// errorFields lists the package's mentions of a field of status.Error: the
// selector expressions, and the keys in literals.
func (c *checker) errorFields(name string) []inspector.Cursor {
	var fields []inspector.Cursor
	for v, mentions := range c.mentions() {
		if v.Name() == name && genkit.ErrorField(v) != "" {
			for _, at := range mentions {
				if at.ParentEdgeKind() == edge.SelectorExpr_Sel {
					at = at.Parent()
				}
				fields = append(fields, at)
			}
		}
	}
	return fields
}

// addsToMap reports whether entries are put in the map at, there or, with
// follow, through the variable or the function of this package that receives it.
func (c *checker) addsToMap(at inspector.Cursor, follow bool) bool {
	at = outsideParens(at)
	var receiver *types.Var
	switch kind, i := at.ParentEdge(); kind {
	case edge.IndexExpr_X:
		return isWritten(at.Parent())
	case edge.CallExpr_Args:
		call := at.Parent().Node().(*ast.CallExpr)
		if c.calls(call, "maps.Copy") || c.calls(call, "maps.Insert") {
			return i == 0
		}
		if fn := typeutil.StaticCallee(c.TypesInfo, call); fn != nil && i < fn.Signature().Params().Len() {
			receiver = fn.Origin().Signature().Params().At(i)
		}
	case edge.AssignStmt_Rhs, edge.ValueSpec_Values:
		left, _ := sides(at.Parent().Node())
		receiver, _ = c.objectOf(left[i]).(*types.Var)
	}
	return follow && slices.ContainsFunc(c.mentions()[receiver], func(m inspector.Cursor) bool { return c.addsToMap(m, false) })
}

// assignsBefore reports whether the function sets the same field earlier, as in
// if e.Details == nil { e.Details = ... }.
func (c *checker) assignsBefore(field inspector.Cursor) bool {
	selector := field.Node().(*ast.SelectorExpr)
	for at := range enclosingFunc(field).Preorder((*ast.SelectorExpr)(nil)) {
		other := at.Node().(*ast.SelectorExpr)
		if other.Pos() >= selector.Pos() {
			break
		}
		if isWritten(at) && c.objectOf(other.X) == c.objectOf(selector.X) && types.ExprString(other) == types.ExprString(selector) {
			return true
		}
	}
	return false
}

// constructorOf returns the call that makes a new error in expr, looking through
// chained methods, or nil.
func (c *checker) constructorOf(expr ast.Expr) *ast.CallExpr {
	call, ok := ast.Unparen(expr).(*ast.CallExpr)
	if !ok {
		return nil
	}
	switch genkit.Symbol(typeutil.Callee(c.TypesInfo, call)) {
	case "core.NewError", "core/status.Errorf", "core/status.PublicErrorf":
		return call
	case "core/status.Error.WithCause", "core/status.Error.WithDetails":
		if method, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
			return c.constructorOf(method.X)
		}
	}
	return nil
}

// literalOf returns the literal in T{} or &T{}, or nil.
func literalOf(expr ast.Expr) *ast.CompositeLit {
	if address, ok := ast.Unparen(expr).(*ast.UnaryExpr); ok {
		expr = address.X
	}
	literal, _ := ast.Unparen(expr).(*ast.CompositeLit)
	return literal
}

// emptyInterface spells any, unless that name is taken.
func (u *use) emptyInterface() string {
	if u.predeclared("any") {
		return "any"
	}
	return "interface{}"
}

func (u *use) predeclared(name string) bool {
	obj := edit.Lookup(u.Pass.Pass, u.name.Pos(), name)
	return obj != nil && obj.Pkg() == nil
}
