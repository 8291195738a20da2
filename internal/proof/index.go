// Package proof shows that a fix leaves an error as it was where it is made: that its
// cause is not nil, and that %w prints its text. Who may notice the rest is for link to say.
//
// Each answer is true only for shapes of code that are recognised, and false for
// all others. The package reads syntax, types and package cond alone, so no
// guess that serves a finding can make a fix safe.
package proof

import (
	"go/ast"
	"go/types"
	"slices"
	"sync"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/errflow/cond"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
)

// An Index answers questions about one package. It remembers what it learns of
// each variable, so the work grows with the code and not with the questions.
type Index struct {
	Graphs *cond.Strict

	pkg    *types.Package
	info   *types.Info
	cursor func(ast.Node) inspector.Cursor

	mentions func() map[types.Object][]inspector.Cursor
	values   map[*types.Var][]ast.Expr
	written  map[*types.Var][]inspector.Cursor

	hidesNilPointer func() bool
}

// NewIndex prepares to read the files below root. The function cursor locates their nodes.
func NewIndex(pkg *types.Package, info *types.Info, root func() inspector.Cursor, cursor func(ast.Node) inspector.Cursor) *Index {
	x := &Index{
		Graphs: cond.NewStrict(pkg, info), pkg: pkg, info: info, cursor: cursor,
		values: map[*types.Var][]ast.Expr{}, written: map[*types.Var][]inspector.Cursor{},
	}
	x.mentions = sync.OnceValue(func() map[types.Object][]inspector.Cursor { return findMentions(info, root()) })
	x.hidesNilPointer = sync.OnceValue(func() bool { return x.findHiddenNilPointer(root()) })
	return x
}

func findMentions(info *types.Info, root inspector.Cursor) map[types.Object][]inspector.Cursor {
	mentions := map[types.Object][]inspector.Cursor{}
	for at := range root.Preorder((*ast.Ident)(nil)) {
		obj := info.ObjectOf(at.Node().(*ast.Ident))
		if at.ParentEdgeKind() == edge.SelectorExpr_Sel {
			at = at.Parent()
		}
		switch obj := obj.(type) {
		case *types.Var:
			mentions[obj.Origin()] = append(mentions[obj.Origin()], at)
		case *types.Func:
			mentions[obj.Origin()] = append(mentions[obj.Origin()], at)
		}
	}
	return mentions
}

// Mentions lists where each variable, field and function is declared and used,
// in source order. The mention of b in a.b is the whole selector.
func (x *Index) Mentions() map[types.Object][]inspector.Cursor { return x.mentions() }

// HasGoto reports whether the function around node has a goto statement.
func (x *Index) HasGoto(node ast.Node) bool {
	f := x.graphAt(node)
	return f != nil && f.HasGoto()
}

// graphAt returns the graph of the innermost function around a node, or nil.
func (x *Index) graphAt(node ast.Node) *cond.Func { return x.Graphs.At(x.cursor(node)) }

// writes lists the mentions that declare or assign a variable, or take its address.
func (x *Index) writes(v *types.Var) []inspector.Cursor {
	if _, known := x.written[v]; !known {
		x.written[v] = domain.Filter(x.mentions()[v], func(at inspector.Cursor) bool {
			return gosyntax.IsWritten(at) || at.ParentEdgeKind() == edge.ValueSpec_Names
		})
	}
	return x.written[v]
}

// Object returns what a or a.b names, and nil for any other expression.
func (x *Index) Object(expr ast.Expr) types.Object {
	if id := gosyntax.IdentOf(expr); id != nil {
		return x.info.ObjectOf(id)
	}
	return nil
}

// variable returns the variable or field that expr names, or nil.
func (x *Index) variable(expr ast.Expr) *types.Var {
	if v, ok := x.Object(expr).(*types.Var); ok {
		return v.Origin()
	}
	return nil
}

// Calls reports whether expr calls a function or method with one of the full names.
func (x *Index) Calls(expr ast.Node, fullNames ...string) bool {
	fn := x.callee(expr)
	return fn != nil && slices.Contains(fullNames, fn.FullName())
}

// callee returns the function or method that node calls by name, or nil.
func (x *Index) callee(node ast.Node) *types.Func {
	expr, _ := node.(ast.Expr)
	call, ok := ast.Unparen(expr).(*ast.CallExpr)
	if !ok {
		return nil
	}
	fn, _ := typeutil.Callee(x.info, call).(*types.Func)
	return fn
}

// Values returns all that is ever assigned to a variable of this package. For a
// parameter it includes the arguments of all calls. It returns nil if expr is no
// such variable, or if some value is out of sight, as the zero value is.
func (x *Index) Values(expr ast.Expr) []ast.Expr {
	v := x.variable(expr)
	if v == nil || v.Pkg() != x.pkg || v.IsField() {
		return nil
	}
	values, known := x.values[v]
	if !known {
		values = x.findValues(v)
		x.values[v] = values
	}
	return values
}

func (x *Index) findValues(v *types.Var) (values []ast.Expr) {
	// The variable of a type switch has no declaration of its own.
	if !slices.ContainsFunc(x.mentions()[v], func(at inspector.Cursor) bool { return at.Node().Pos() == v.Pos() }) {
		return nil
	}
	for _, at := range x.mentions()[v] {
		switch value := gosyntax.AssignedValue(at); {
		case value != nil:
			values = append(values, value)
		case at.ParentEdgeKind() == edge.Field_Names:
			arguments := x.arguments(v, at)
			if arguments == nil {
				return nil
			}
			values = append(values, arguments...)
		case gosyntax.IsWritten(at), at.ParentEdgeKind() == edge.ValueSpec_Names:
			return nil
		}
	}
	return values
}

// arguments returns what is passed for a parameter, or nil if some call is out of sight.
func (x *Index) arguments(param *types.Var, declaration inspector.Cursor) (arguments []ast.Expr) {
	decl, ok := declaration.Parent().Parent().Parent().Parent().Node().(*ast.FuncDecl)
	if !ok || decl.Recv != nil || (decl.Name.IsExported() && x.pkg.Name() != "main") {
		return nil
	}
	fn := x.info.Defs[decl.Name].(*types.Func)
	params := slices.Collect(fn.Signature().Params().Variables())
	i := slices.Index(params, param)
	if i < 0 || (fn.Signature().Variadic() && i == len(params)-1) {
		return nil
	}
	for _, at := range x.mentions()[fn] {
		if at.Node() == decl.Name {
			continue
		}
		call, isCalled := at.Parent().Node().(*ast.CallExpr)
		if !isCalled || at.ParentEdgeKind() != edge.CallExpr_Fun || x.SpreadsResults(call) {
			return nil
		}
		arguments = append(arguments, call.Args[i])
	}
	return arguments
}

// SpreadsResults reports whether a call has the form f(g()), with several results of g.
func (x *Index) SpreadsResults(call *ast.CallExpr) bool {
	if len(call.Args) != 1 {
		return false
	}
	_, ok := x.info.TypeOf(call.Args[0]).(*types.Tuple)
	return ok
}

// Always returns a test that holds for an expression that is recognised, for a
// variable whose [Index.Values] all pass, and for a call of a function of this
// package whose results all do.
func (x *Index) Always(recognised func(ast.Expr) bool) func(ast.Expr) bool {
	verdicts := map[types.Object]bool{}
	var passes func(ast.Expr) bool
	passes = func(expr ast.Expr) bool {
		if recognised(ast.Unparen(expr)) {
			return true
		}
		source, values := types.Object(x.variable(expr)), x.Values
		if fn := x.callee(expr); fn != nil {
			source, values = fn, x.returned
		}
		if _, known := verdicts[source]; !known {
			verdicts[source] = false // for one that is made from itself
			all := values(expr)
			verdicts[source] = all != nil && !slices.ContainsFunc(all, func(value ast.Expr) bool { return !passes(value) })
		}
		return verdicts[source]
	}
	return passes
}

// returned lists what a call can give, if it calls a function of this package with one unnamed result.
func (x *Index) returned(call ast.Expr) (values []ast.Expr) {
	fn := x.callee(call).Origin()
	if results := fn.Signature().Results(); results.Len() != 1 || results.At(0).Name() != "" {
		return nil
	}
	for _, at := range x.mentions()[fn] {
		if at.ParentEdgeKind() != edge.FuncDecl_Name {
			continue
		}
		for stmt := range at.Parent().Preorder((*ast.ReturnStmt)(nil)) {
			if gosyntax.EnclosingFunc(stmt) == at.Parent() {
				values = append(values, stmt.Node().(*ast.ReturnStmt).Results...)
			}
		}
	}
	return values
}

// IsInterface is types.IsInterface without type parameters.
func IsInterface(t types.Type) bool {
	_, isParam := types.Unalias(t).(*types.TypeParam)
	return t != nil && !isParam && types.IsInterface(t)
}

// IsError reports whether t implements error. The unknown types of cgo do not.
func IsError(t types.Type) bool {
	if t == nil {
		return false
	}
	method, _, _ := types.LookupFieldOrMethod(t, false, nil, "Error")
	return method != nil && types.Implements(t, types.Universe.Lookup("error").Type().Underlying().(*types.Interface))
}
