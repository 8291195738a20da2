package rewrites_test

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// breakOut turns for c { … } into for { if !c { break }; … }.
func breakOut(_ *writer, at inspector.Cursor) parts {
	loop, ok := at.Node().(*ast.ForStmt)
	if !ok || loop.Cond == nil {
		return nil
	}
	return parts{span{loop.Pos(), loop.Cond.Pos()}, span{loop.Cond.End(), loop.Body.Lbrace}, "{ if ", not(loop.Cond), " { break }; ", loop.Body, "}"}
}

// count turns for i := range n into for i := 0; i < n; i++.
func count(w *writer, at inspector.Cursor) parts {
	loop, ok := at.Node().(*ast.RangeStmt)
	if !ok || types.Default(w.TypeOf(loop.X)) != types.Typ[types.Int] || !w.onlyReads(loop.X) {
		return nil
	}
	i := w.name("i", loop)
	if loop.Key != nil {
		i = types.ExprString(loop.Key)
	}
	return parts{"for " + i + " := 0; " + i + " < ", loop.X, "; " + i + "++ ", loop.Body}
}

// jump spells a for statement with labels and goto.
func jump(w *writer, at inspector.Cursor) parts {
	isPlainLoop := func(at inspector.Cursor) bool {
		_, ok := at.Node().(*ast.ForStmt)
		return ok && at.ParentEdgeKind() != edge.LabeledStmt_Stmt && !has[*ast.FuncLit](at.Node(), nil)
	}
	if branch, ok := at.Node().(*ast.BranchStmt); ok && branch.Label == nil && isPlainLoop(targetOf(at)) {
		return parts{"goto " + w.name(branch.Tok.String(), targetOf(at).Node())}
	}
	if !isPlainLoop(at) {
		return nil
	}
	loop, labels := at.Node().(*ast.ForStmt), map[token.Token]string{}
	for branch := range at.Preorder((*ast.BranchStmt)(nil)) {
		if stmt := branch.Node().(*ast.BranchStmt); stmt.Label == nil && targetOf(branch) == at {
			labels[stmt.Tok] = "\n" + w.name(stmt.Tok.String(), loop) + ":\n"
		}
	}
	top := w.name("top", loop)
	pass := parts{loop.Body, "\n" + labels[token.CONTINUE], optional(loop.Post), "goto " + top + "\n"}
	if loop.Cond != nil {
		pass = parts{"if ", loop.Cond, " {", pass, "}"}
	}
	return parts{"{", optional(loop.Init), "\n" + top + ":\n", pass, labels[token.BREAK] + "}"}
}

// targetOf returns the statement that a break or a continue with no label refers to.
func targetOf(branch inspector.Cursor) inspector.Cursor {
	kinds := []ast.Node{(*ast.ForStmt)(nil), (*ast.RangeStmt)(nil)}
	if branch.Node().(*ast.BranchStmt).Tok != token.CONTINUE {
		kinds = append(kinds, (*ast.SwitchStmt)(nil), (*ast.TypeSwitchStmt)(nil), (*ast.SelectStmt)(nil))
	}
	for target := range branch.Enclosing(kinds...) {
		return target
	}
	return branch
}
