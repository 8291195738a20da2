package rewrites_test

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
)

func isInList(at inspector.Cursor) bool {
	kind := at.ParentEdgeKind()
	return kind == edge.BlockStmt_List || kind == edge.CaseClause_Body || kind == edge.CommClause_Body
}

// temporary puts what a statement returns, assigns or passes into new variables first.
func temporary(w *writer, at inspector.Cursor) parts {
	var values []ast.Expr
	switch stmt := at.Node().(type) {
	case *ast.ReturnStmt:
		values = stmt.Results
	case *ast.AssignStmt:
		if stmt.Tok == token.ASSIGN {
			values = stmt.Rhs
		}
	case *ast.ExprStmt:
		if call, ok := stmt.X.(*ast.CallExpr); ok {
			values = call.Args
		}
	}
	if len(values) == 0 || !isInList(at) {
		return nil
	}
	var declarations, rest parts
	from := at.Node().Pos()
	for _, value := range values {
		t, name := w.TypeOf(value), w.name("t", value)
		_, isBasic := t.(*types.Basic)
		if _, isTuple := t.(*types.Tuple); isTuple || w.Types[value].IsNil() || isNamedBool(t) || w.Types[value].Value != nil && (!isBasic || !hasDefaultType(t)) {
			continue
		}
		declarations = append(declarations, name+" := ", value, "; ")
		rest, from = append(rest, span{from, value.Pos()}, " "+name), value.End()
	}
	return parts{"{", declarations, rest, span{from, at.Node().End()}, "}"}
}

// isNamedBool reports whether a comparison of type t would get another type in a variable.
func isNamedBool(t types.Type) bool {
	return gotype.IsBasic(t, types.IsBoolean) && gotype.Named(t) != nil
}

func hasDefaultType(t types.Type) bool {
	return slices.Contains([]types.BasicKind{types.String, types.Int, types.Bool}, t.(*types.Basic).Kind())
}

// helper moves a call of a function that can fail into a function of its own, if its results are assigned.
func helper(w *writer, at inspector.Cursor) parts {
	call, ok := at.Node().(*ast.CallExpr)
	if !ok || at.ParentEdgeKind() != edge.AssignStmt_Rhs || has[*ast.FuncLit](call, nil) || has(call, func(x *ast.UnaryExpr) bool { return x.Op == token.AND }) {
		return nil
	}
	fn := typeutil.StaticCallee(w.Info, call)
	if fn == nil || fn.Signature().Results().Len() < 2 || gotype.ErrorIndex(fn.Signature().Results()) < 0 {
		return nil
	}
	return w.extract(call)
}

// forward moves the body of a function into another, which it calls.
func forward(w *writer, at inspector.Cursor) parts {
	decl, ok := at.Node().(*ast.FuncDecl)
	if !ok || decl.Recv != nil || decl.Type.TypeParams != nil || decl.Type.Results == nil || decl.Body == nil {
		return nil
	}
	var args []string
	for _, field := range decl.Type.Params.List {
		if len(field.Names) == 0 || slices.ContainsFunc(field.Names, func(id *ast.Ident) bool { return id.Name == "_" }) {
			return nil
		}
		for _, name := range field.Names {
			args = append(args, name.Name)
		}
	}
	call := w.name(decl.Name.Name, decl) + "(" + strings.Join(args, ", ")
	if w.Defs[decl.Name].(*types.Func).Signature().Variadic() {
		call += "..."
	}
	return parts{span{decl.Pos(), decl.Body.Pos()}, "{ return " + call + ") }\nfunc " + w.name(decl.Name.Name, decl), span{decl.Name.End(), decl.End()}}
}

// namedClosure turns defer func() { … }() into f := func() { … }; defer f().
func namedClosure(w *writer, at inspector.Cursor) parts {
	stmt, ok := at.Node().(*ast.DeferStmt)
	if !ok || !has[*ast.FuncLit](stmt.Call.Fun, nil) {
		return nil
	}
	name := w.name("f", stmt)
	return parts{"{" + name + " := ", stmt.Call.Fun, "; defer " + name, span{stmt.Call.Lparen, stmt.End()}, "}"}
}

// guesses are the judgements by the name of a variable or a function. Only the names that they know may count.
var guesses = []func(string) bool{
	guess.IsDebugMode, guess.IsProductionMode, guess.CountsAttempts, guess.IsHTTPCode, guess.IsIdempotencyKey, guess.IsCredential,
	guess.IsParser, guess.IsLogger, guess.Waits, guess.Writes, guess.Polls, guess.Probes, guess.Draws,
}

// rename gives other names to the variables and the unexported functions. Names that were equal stay so.
func rename(w *writer, at inspector.Cursor) parts {
	id, ok := at.Node().(*ast.Ident)
	if !ok || id.IsExported() || slices.Contains([]string{"_", "main", "init"}, id.Name) ||
		slices.ContainsFunc(guesses, func(knows func(string) bool) bool { return knows(id.Name) }) {
		return nil
	}
	switch obj := w.ObjectOf(id).(type) {
	case nil: // the variable of a type switch
		ok = id != w.file.Name
	case *types.Var:
		ok = !obj.IsField() && !gotype.IsGlobal(obj)
	case *types.Func:
		ok = gotype.IsGlobal(obj) && w.isWhole
	default:
		ok = false
	}
	if !ok {
		return nil
	}
	return parts{fmt.Sprintf("v%x", id.Name)}
}

// reorder reverses the declarations of a file.
func reorder(_ *writer, at inspector.Cursor) parts {
	file, ok := at.Node().(*ast.File)
	if !ok {
		return nil
	}
	header, rest := parts{span{file.Pos(), file.Name.End()}}, parts{}
	for _, decl := range file.Decls {
		if imports, ok := decl.(*ast.GenDecl); ok && imports.Tok == token.IMPORT {
			header = append(header, "\n", decl)
		} else {
			rest = parts{"\n", decl, rest}
		}
	}
	return parts{header, rest}
}
