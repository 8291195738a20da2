package rewrites_test

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

var (
	mirrored = map[token.Token]string{token.EQL: "==", token.NEQ: "!=", token.LSS: ">", token.GTR: "<", token.LEQ: ">=", token.GEQ: "<="}
	negated  = map[token.Token]string{token.EQL: "!=", token.NEQ: "==", token.LSS: ">=", token.GTR: "<=", token.LEQ: ">", token.GEQ: "<"}
)

// mirror turns a < b into b > a.
func mirror(w *writer, at inspector.Cursor) parts {
	test, ok := at.Node().(*ast.BinaryExpr)
	if !ok || mirrored[test.Op] == "" || !w.onlyReads(test.X) && !w.onlyReads(test.Y) {
		return nil
	}
	return parts{" ", test.Y, " " + mirrored[test.Op] + " ", test.X}
}

// not negates a condition as a person would.
func not(cond ast.Expr) parts {
	switch cond := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		if cond.Op == token.NOT {
			return parts{cond.X}
		}
	case *ast.BinaryExpr:
		switch cond.Op {
		case token.LAND:
			return parts{"(", not(cond.X), " || ", not(cond.Y), ")"}
		case token.LOR:
			return parts{not(cond.X), " && ", not(cond.Y)}
		}
		return parts{cond.X, " " + negated[cond.Op] + " ", cond.Y}
	}
	return parts{insertion{"!", cond.Pos()}, cond}
}

// invert turns if c { a } else { b } into if !c { b } else { a }.
func invert(_ *writer, at inspector.Cursor) parts {
	stmt, ok := at.Node().(*ast.IfStmt)
	if !ok {
		return nil
	}
	return parts{"if ", optional(stmt.Init), not(stmt.Cond), " {\n", optional(stmt.Else), "} else ", stmt.Body}
}

// nest turns the last "if c { return }; rest" of a block into "if !c { rest }; return", or the same with an else.
func nest(w *writer, at inspector.Cursor) parts {
	block, ok := at.Node().(*ast.BlockStmt)
	if !ok || has[*ast.LabeledStmt](block, nil) {
		return nil
	}
	for i, stmt := range slices.Backward(block.List[:max(len(block.List)-1, 0)]) {
		test, ok := stmt.(*ast.IfStmt)
		if !ok || test.Else != nil || !leaves(test.Body) {
			continue
		}
		rest := &ast.BlockStmt{Lbrace: test.End() - 1, List: block.List[i+1:], Rbrace: block.Rbrace}
		if w.dependsOnScope(test, rest) {
			return nil
		}
		inverted := parts{span{block.Pos(), test.Pos()}, "if ", optional(test.Init), not(test.Cond), " {", inside(rest)}
		if leaves(rest) && test.Init == nil {
			return parts{inverted, "}\n", test.Body, "}"}
		}
		return parts{inverted, "} else ", test.Body, "}"}
	}
	return nil
}

func leaves(block *ast.BlockStmt) bool {
	if len(block.List) == 0 {
		return false
	}
	switch block.List[len(block.List)-1].(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	}
	return false
}

// dependsOnScope reports whether a name in rest would mean something else inside the if statement.
func (w *writer) dependsOnScope(test *ast.IfStmt, rest *ast.BlockStmt) bool {
	return has(rest, func(id *ast.Ident) bool { return w.Scopes[test].Lookup(id.Name) != nil }) ||
		w.Scopes[test].Len() > 0 && has(rest, func(r *ast.ReturnStmt) bool { return r.Results == nil }) ||
		slices.ContainsFunc(rest.List, func(stmt ast.Stmt) bool {
			define, ok := stmt.(*ast.AssignStmt)
			return ok && define.Tok == token.DEFINE && slices.ContainsFunc(define.Lhs, func(x ast.Expr) bool {
				reused := w.Uses[x.(*ast.Ident)]
				return reused != nil && reused.Pos() < rest.Pos()
			})
		})
}

// split turns if a && b { x } into if a { if b { x } }.
func split(_ *writer, at inspector.Cursor) parts {
	stmt, ok := at.Node().(*ast.IfStmt)
	if !ok || stmt.Else != nil {
		return nil
	}
	both, ok := stmt.Cond.(*ast.BinaryExpr)
	if !ok || both.Op != token.LAND {
		return nil
	}
	return parts{"if ", optional(stmt.Init), both.X, " { if ", both.Y, " ", stmt.Body, "}"}
}

// toSwitch turns an if statement into a switch, with a tag if it tests for equality.
func toSwitch(w *writer, at inspector.Cursor) parts {
	stmt, ok := at.Node().(*ast.IfStmt)
	if !ok || isNamedBool(w.TypeOf(stmt.Cond)) || has(stmt, func(jump *ast.BranchStmt) bool { return jump.Tok == token.BREAK && jump.Label == nil }) {
		return nil
	}
	then, otherwise := parts{inside(stmt.Body)}, optional(stmt.Else)
	test, ok := stmt.Cond.(*ast.BinaryExpr)
	if !ok || test.Op != token.EQL && test.Op != token.NEQ || w.Types[test.X].IsNil() || !types.Comparable(w.TypeOf(test.X)) {
		return parts{"{ switch ", optional(stmt.Init), "{\ncase ", stmt.Cond, ":", then, "\ndefault:\n", otherwise, "}}"}
	}
	if test.Op == token.NEQ {
		then, otherwise = otherwise, then
	}
	return parts{"{ switch ", optional(stmt.Init), test.X, " {\ndefault:", otherwise, "\ncase ", test.Y, ":", then, "}}"}
}

// flag turns if c { … } into b := c; if b { … }.
func flag(w *writer, at inspector.Cursor) parts {
	stmt, ok := at.Node().(*ast.IfStmt)
	if !ok {
		return nil
	}
	name := w.name("b", stmt)
	return parts{"{", optional(stmt.Init), name + " := ", stmt.Cond, "; if " + name, span{stmt.Cond.End(), stmt.End()}, "}"}
}

// predicate moves a condition that has no effect into a function.
func predicate(w *writer, at inspector.Cursor) parts {
	if kind := at.ParentEdgeKind(); kind != edge.IfStmt_Cond && kind != edge.ForStmt_Cond || !w.onlyReads(at.Node().(ast.Expr)) {
		return nil
	}
	return w.extract(at.Node().(ast.Expr))
}

var readers = []string{
	"errors.Is", "(context.Context).Err", "time.Now", "time.Since", "(time.Time).Before", "(time.Time).After",
	"os.Getenv", "strings.TrimSpace", "github.com/firebase/genkit/go/core/status.Of",
}

// onlyReads reports whether an expression changes nothing.
func (w *writer) onlyReads(expr ast.Expr) bool {
	return !has(expr, func(x *ast.UnaryExpr) bool { return x.Op == token.ARROW || x.Op == token.AND }) &&
		!has(expr, func(call *ast.CallExpr) bool {
			callee := typeutil.Callee(w.Info, call)
			fn, ok := callee.(*types.Func)
			return callee != types.Universe.Lookup("len") && (!ok || !slices.Contains(readers, fn.FullName()))
		})
}
