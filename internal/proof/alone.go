package proof

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/statuslint/statuslint/internal/fmtverb"
	"github.com/statuslint/statuslint/internal/genkit"
)

// StaysAlone reports whether a new error is never joined with another, nor given
// a cause. Otherwise a status or cause that a fix gives it could displace theirs.
//
// In its own function the error may only be returned, tested, printed or wrapped.
// The callers in this package may do anything but join it or collect it.
func (x *Index) StaysAlone(err ast.Expr) bool {
	t := tracer{Index: x, seen: map[route]bool{}}
	if !t.expr(x.cursor(err), false) {
		return false
	}
	// Only now is it known that no cycle among the routes leads to a join.
	for r := range t.seen {
		x.routes[r] = true
	}
	return true
}

// A route is a variable that holds the error, or a function that returns it.
type route struct {
	through  types.Object
	returned bool
}

// A tracer follows one error forwards. In its methods, returned says that the
// error has left the function that made it.
type tracer struct {
	*Index
	seen map[route]bool
}

// object follows all the uses of a variable or a function. A function stands for the errors that it returns.
func (t tracer) object(obj types.Object, returned bool) bool {
	r := route{obj, returned}
	if alone, known := t.routes[r]; known || t.seen[r] {
		return alone || !known
	}
	t.seen[r] = true
	for _, at := range t.mentions()[obj] {
		if !t.expr(at, returned) {
			t.routes[r] = false
			return false
		}
	}
	return true
}

func (t tracer) expr(at inspector.Cursor, returned bool) bool {
	at = OutsideParens(at)
	switch kind, i := at.ParentEdge(); kind {
	case edge.ExprStmt_X, edge.BinaryExpr_X, edge.BinaryExpr_Y, edge.AssignStmt_Lhs, edge.ValueSpec_Names, edge.Field_Names:
		return true
	case edge.CallExpr_Fun:
		return t.expr(at.Parent(), returned)
	case edge.ReturnStmt_Results:
		return t.results(EnclosingFunc(at.Parent()))
	case edge.AssignStmt_Rhs, edge.ValueSpec_Values:
		left, right := Sides(at.Parent().Node())
		if len(left) == len(right) {
			return t.target(left[i], returned)
		}
		return !slices.ContainsFunc(left, func(target ast.Expr) bool { return IsError(t.info.TypeOf(target)) && !t.target(target, returned) })
	case edge.SelectorExpr_X:
		switch at.Parent().Node().(*ast.SelectorExpr).Sel.Name {
		case "WithCause":
			return false
		case "WithDetails":
			return t.expr(at.Parent().Parent(), returned)
		}
		return true
	case edge.CallExpr_Args:
		return t.argument(at.Parent(), i, returned)
	case edge.CompositeLit_Elts:
		return false
	}
	return returned
}

// results follows what a function returns.
func (t tracer) results(fn inspector.Cursor) bool {
	var signature *types.Signature
	alone := true
	switch node := fn.Node().(type) {
	case *ast.FuncDecl:
		declared := t.info.Defs[node.Name].(*types.Func)
		signature, alone = declared.Signature(), t.object(declared, true)
		if node.Recv != nil {
			alone = alone && !slices.ContainsFunc(t.abstract()[node.Name.Name], func(method types.Object) bool { return !t.object(method, true) })
		}
	case *ast.FuncLit:
		signature, alone = t.info.TypeOf(node).(*types.Signature), t.expr(fn, true)
	}
	// A deferred call may join a named result with another error.
	for result := range signature.Results().Variables() {
		alone = alone && (!IsError(result.Type()) || t.object(result, true))
	}
	return alone
}

func (t tracer) target(target ast.Expr, returned bool) bool {
	if id, ok := target.(*ast.Ident); ok && id.Name == "_" {
		return true
	}
	v := t.variable(target)
	switch {
	case v == nil:
		return false // an element, or the target of a pointer
	case v.IsField():
		return returned && t.object(v, true)
	case v.Kind() == types.ResultVar:
		return t.object(v, returned) && t.results(EnclosingFunc(t.mentions()[v][0]))
	}
	return t.object(v, returned)
}

func (t tracer) argument(at inspector.Cursor, i int, returned bool) bool {
	call := at.Node().(*ast.CallExpr)
	if t.info.Types[call.Fun].IsType() {
		return t.expr(at, returned)
	}
	fn := t.callee(call)
	symbol := ""
	if fn != nil {
		symbol = genkit.Symbol(fn)
	}
	switch {
	case t.Calls(call, "fmt.Errorf"):
		return t.wrapsAtMostOne(call.Args[0]) && t.expr(at, returned)
	case strings.HasPrefix(symbol, "core/status.") || symbol == "core.NewError":
		return true // a status that it gives stays in front
	case t.Calls(call, "errors.Join"):
		return false
	case t.IsHarmless(call) || t.Calls(call, "errors.As"):
		return true
	}

	if t.info.TypeOf(call.Fun) == nil {
		return false // a function of C
	}
	signature, ok := t.info.TypeOf(call.Fun).Underlying().(*types.Signature)
	if !ok || t.SpreadsResults(call) {
		return returned
	}
	params, errors := signature.Params(), 0
	for param := range params.Variables() {
		if IsError(param.Type()) {
			errors++
		}
	}
	if signature.Variadic() && i >= params.Len()-1 {
		// Such as append, and the Join of other libraries.
		list, ok := params.At(params.Len() - 1).Type().(*types.Slice)
		return returned && ok && !IsError(list.Elem())
	}
	if fn != nil && fn.Pkg() == t.pkg && len(t.mentions()[fn.Origin().Signature().Params().At(i)]) > 0 {
		receiver := fn.Signature().Recv()
		return (returned || receiver == nil || !IsInterface(receiver.Type())) && t.object(fn.Origin().Signature().Params().At(i), returned)
	}
	return returned && errors < 2 && (!IsError(t.info.TypeOf(call)) || t.expr(at, true))
}

// wrapsAtMostOne reports whether a format is known to have no second %w.
func (x *Index) wrapsAtMostOne(format ast.Expr) bool {
	text, exact := fmtverb.Evaluate(x.info, format)
	return exact && fmtverb.Wraps(text) < 2
}

// findAbstract returns the methods of interfaces that the package mentions, by name.
func (x *Index) findAbstract() map[string][]types.Object {
	methods := map[string][]types.Object{}
	for obj := range x.mentions() {
		if fn, ok := obj.(*types.Func); ok && fn.Signature().Recv() != nil && types.IsInterface(fn.Signature().Recv().Type()) {
			methods[fn.Name()] = append(methods[fn.Name()], fn)
		}
	}
	return methods
}
