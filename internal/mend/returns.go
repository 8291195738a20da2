package mend

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// CanFail reports whether the last result of the function around a node is an error.
func (w *Writer) CanFail(at ast.Node) bool {
	return EndsInError(gosyntax.EnclosingSignature(w.TypesInfo, w.Cursor(at)).Results())
}

// Return spells a return of err from the function around a node. The other results are empty, as its other failures write them.
func (w *Writer) Return(at ast.Node, err string) string {
	if !w.Require(w.CanFail(at)) {
		return ""
	}
	var results []string
	for _, field := range typeOf(w.Function(at).Node()).Results.List {
		for i := range max(1, len(field.Names)) {
			zero := w.zero(field.Type)
			// Its name is shorter than *new(T) or a struct's whole type.
			if i < len(field.Names) && strings.ContainsAny(zero, "*\n") && w.Lookup(field.Names[i].Name) == w.TypesInfo.Defs[field.Names[i]] {
				zero = field.Names[i].Name
			}
			results = append(results, zero)
		}
	}
	last := len(results) - 1
	// A failure may also tell how far it has got, as in return n, err.
	isNoCount := func(x ast.Expr) bool {
		id, ok := x.(*ast.Ident)
		isCount := ok && gotype.IsBasic(w.TypesInfo.TypeOf(x), types.IsInteger) && w.At(at).Lookup(id.Name) == w.TypesInfo.Uses[id]
		return w.isFilled(x) && !isCount
	}
	failures := domain.Filter(w.Returns(w.Function(at).Node()), func(r *ast.ReturnStmt) bool { return len(r.Results) == len(results) && w.Fails(r) })
	for _, isUnfit := range []func(ast.Expr) bool{isNoCount, w.isFilled} {
		if i := slices.IndexFunc(failures, func(r *ast.ReturnStmt) bool { return !slices.ContainsFunc(r.Results[:last], isUnfit) }); i >= 0 {
			for j, x := range failures[i].Results[:last] {
				results[j] = w.Text(x)
			}
		}
	}
	results[last] = err
	return "return " + strings.Join(results, ", ")
}

// Returns lists the returns in a node that are not those of a function literal inside it.
func (w *Writer) Returns(in ast.Node) (all []*ast.ReturnStmt) {
	function := w.Function(in)
	for at := range w.Cursor(in).Preorder((*ast.ReturnStmt)(nil)) {
		if gosyntax.EnclosingFunc(at) == function {
			all = append(all, at.Node().(*ast.ReturnStmt))
		}
	}
	return all
}

// Fails reports whether a statement, which may be nil, returns an error that is not the word nil.
func (w *Writer) Fails(stmt ast.Stmt) bool {
	r, ok := stmt.(*ast.ReturnStmt)
	return ok && w.CanFail(r) && len(r.Results) > 0 && !w.TypesInfo.Types[r.Results[len(r.Results)-1]].IsNil()
}

func typeOf(function ast.Node) *ast.FuncType {
	if decl, ok := function.(*ast.FuncDecl); ok {
		return decl.Type
	}
	return function.(*ast.FuncLit).Type
}

// isFilled is false for nil, a literal such as -1, and T{}.
func (w *Writer) isFilled(x ast.Expr) bool {
	switch x := x.(type) {
	case *ast.CompositeLit:
		return len(x.Elts) > 0
	case *ast.BasicLit:
		return x.Value != `""` && x.Value != "0"
	}
	return !slices.Contains([]string{"nil", "false", "-1"}, types.ExprString(x))
}

func (w *Writer) zero(spelt ast.Expr) string {
	t := w.TypesInfo.TypeOf(spelt)
	_, isArray := t.Underlying().(*types.Array)
	_, isStruct := t.Underlying().(*types.Struct)
	switch _, isGeneric := t.(*types.TypeParam); {
	case isGeneric:
		return "*new(" + w.Text(spelt) + ")"
	case isArray || isStruct:
		return w.Text(spelt) + "{}"
	case gotype.IsBasic(t, types.IsString):
		return `""`
	case gotype.IsBasic(t, types.IsBoolean):
		return "false"
	case gotype.IsBasic(t, types.IsNumeric):
		return "0"
	}
	return "nil"
}
