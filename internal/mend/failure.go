package mend

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow/gosyntax"
	"github.com/statuslint/statuslint/internal/errflow/guess"
)

// Indent returns the white space that starts the line of a node.
func (w *Writer) Indent(node ast.Node) string { return edit.Indent(w.Pass.Pass, node.Pos()) }

// ReturnFailure makes the function return the error of a call that it ignores or only logs, before it gets to a position.
func (w *Writer) ReturnFailure(call *ast.CallExpr, before token.Pos) {
	exit := func(err string) string { return w.Return(call, w.Wrap(w.Doing(call), err)) }
	if stmt, ok := w.Parent(call).(*ast.ExprStmt); ok && w.Require(EndsInError(w.TypesInfo.TypeOf(call)) && w.InBlock(stmt)) {
		results, _ := w.TypesInfo.TypeOf(call).(*types.Tuple)
		w.Enclose("if "+strings.Repeat("_, ", max(0, results.Len()-1))+"err := ", call, w.lines(stmt, Block("; err != nil", exit("err"))))
		return
	}
	assignment, err := w.Assignment(call)
	if !w.Require(assignment != nil) {
		return
	}
	switch test := w.TestOf(assignment, err); {
	case err.Name == "_":
		w.nameError(assignment, err, exit)
	case test == nil || test.Pos() > before:
		w.After(assignment, If(err.Name+" != nil", exit(err.Name))...)
	default:
		// A loop that ends with its first success tries again after a failure.
		w.Require(w.Loop(call) == nil || !w.ComparesWithNil(test.Cond, err, token.EQL) || !Leaves(test.Body))
		w.ReturnUnder(test, err, exit(err.Name))
	}
}

func (w *Writer) lines(at ast.Node, lines []string) string {
	return strings.Join(lines, "\n"+w.Indent(at))
}

// ReturnUnder puts a return where a test finds that there is an error. It takes the place of a jump, or of a return of a success.
func (w *Writer) ReturnUnder(test *ast.IfStmt, err ast.Expr, exit string) {
	is := func(op token.Token) func(ast.Expr) bool {
		return func(x ast.Expr) bool { return w.ComparesWithNil(x, err, op) }
	}
	otherwise, _ := test.Else.(*ast.BlockStmt)
	switch {
	case is(token.NEQ)(test.Cond):
		w.endWith(test.Body, exit)
	case is(token.EQL)(test.Cond) && otherwise != nil:
		w.endWith(otherwise, exit)
	case test.Else != nil:
		w.Require(false)
	case is(token.EQL)(test.Cond) && w.flatten(test, err, exit):
	case is(token.EQL)(test.Cond) && (test.Init != nil || !Leaves(test.Body)):
		w.Insert(test.End(), w.lines(test, Block(" else", exit)))
	case slices.ContainsFunc(Operands(test.Cond, token.LAND), is(token.EQL)) && test.Init != nil:
		w.Insert(test.End(), w.lines(test, Block(" else if "+w.Text(err)+" != nil", exit)))
	default:
		// if err != nil || text == "" { … }
		w.Require(test.Init == nil &&
			(slices.ContainsFunc(Operands(test.Cond, token.LOR), is(token.NEQ)) || slices.ContainsFunc(Operands(test.Cond, token.LAND), is(token.EQL))))
		w.Before(test, If(w.Text(err)+" != nil", exit)...)
	}
}

// flatten turns a branch for the success into a check of the error, and reports whether it could.
//
//	if n, err := count(); err == nil {
//		out.N = n
//	}
//
//	n, err := count()
//	if err != nil { … }
//	out.N = n
func (w *Writer) flatten(test *ast.IfStmt, err ast.Expr, exit string) bool {
	init, _ := test.Init.(*ast.AssignStmt)
	if init == nil || init.Tok != token.DEFINE || len(init.Lhs) != 2 || w.Text(init.Lhs[0]) == "_" || !w.InBlock(test) || len(test.Body.List) == 0 || Leaves(test.Body) ||
		w.TypesInfo.Scopes[test.Body].Len() > 0 || strings.Contains(w.Text(test.Body), "`") || edit.HasComment(w.File(test), test.Pos(), test.End()) {
		return false
	}
	if old := w.At(test).Lookup(w.Text(err)); old != nil && !w.mayReuse(old, test) || old == nil && w.isDeclaredBelow(w.Text(err), test) {
		return false
	}
	name := w.Text(init.Lhs[0])
	if call, ok := init.Rhs[0].(*ast.CallExpr); ok && !w.IsFree(test, name) {
		name = w.FreeName(test, cmp.Or(variableOf(w.keyOf(call)), name))
	} else if !w.IsFree(test, name) {
		return false
	}
	body := w.Rewritten(check.Span{From: test.Body.List[0].Pos(), To: Last(test.Body).End()}, func(w *Writer) {
		for _, use := range w.Mentions(init.Lhs[0])[1:] {
			w.Replace(use.Node(), name)
		}
	})
	w.KeepUses()
	w.Replace(test, w.lines(test, slices.Concat(
		[]string{name + ", " + w.Text(err) + " := " + w.Text(init.Rhs[0])}, If(w.Text(err)+" != nil", exit), []string{strings.ReplaceAll(body, "\n\t", "\n")},
	)))
	return true
}

// variableOf names a variable after a key, as loopStart for "loop_start". It is "" if that is no plain name.
func variableOf(key string) (name string) {
	for i, word := range guess.Words(path.Base(key)) {
		if i > 0 {
			word = strings.ToUpper(word[:1]) + word[1:]
		}
		name += word
	}
	if !token.IsIdentifier(name) {
		return ""
	}
	return name
}

func (w *Writer) endWith(block *ast.BlockStmt, exit string) {
	switch last := Last(block); {
	case last == nil:
		w.Insert(block.Rbrace, w.lines(block, []string{"", "\t" + exit, ""}))
	case Leaves(block):
		w.Require(!w.Fails(last))
		w.Replace(last, exit)
	default:
		w.After(last, exit)
	}
}

// nameError rewrites
//
//	name, _ := query()
//
//	name, err := query()
//	if err != nil { … }
func (w *Writer) nameError(assignment *ast.AssignStmt, blank *ast.Ident, exit func(err string) string) {
	isBlank := func(x ast.Expr) bool { return types.ExprString(x) == "_" }
	if !slices.ContainsFunc(assignment.Lhs, func(x ast.Expr) bool { return !isBlank(x) }) {
		w.Require(w.InBlock(assignment))
		w.ReplaceRange(assignment.Pos(), assignment.Rhs[0].Pos(), "if "+strings.Repeat("_, ", len(assignment.Lhs)-1)+"err := ")
		w.Insert(assignment.End(), w.lines(assignment, Block("; err != nil", exit("err"))))
		return
	}
	name := "err"
	old := w.At(assignment).Lookup(name)
	if old != nil && !w.mayReuse(old, assignment) {
		name, old = w.FreeName(assignment, "callErr"), nil
	} else if old == nil && w.isDeclaredBelow(name, assignment) {
		name = w.FreeName(assignment, "callErr")
	}
	if old == nil && assignment.Tok == token.ASSIGN {
		w.Before(assignment, "var "+name+" error")
	}
	w.Replace(blank, name)
	w.After(assignment, If(name+" != nil", exit(name))...)
}

// mayReuse reports whether a statement can set a variable, or hide it, with no effect on the code that follows.
func (w *Writer) mayReuse(obj types.Object, stmt ast.Stmt) bool {
	v, ok := obj.(*types.Var)
	function := w.Function(stmt).Node()
	if !ok || !EndsInError(v.Type()) || v.Pos() < function.Pos() || v.Kind() == types.ParamVar {
		return false
	}
	for _, at := range w.Proof.Mentions()[v] {
		if at.Node().Pos() > stmt.End() {
			// Below, err = … would go to a variable that hides this one.
			assignment, _ := stmt.(*ast.AssignStmt)
			return gosyntax.IsAssigned(at) && (v.Parent() == w.scopeOf(stmt) || at.Node().Pos() > w.Parent(stmt).End() || assignment != nil && assignment.Tok == token.ASSIGN)
		}
	}
	return true
}

// scopeOf returns the scope of the block that a statement is in.
func (w *Writer) scopeOf(stmt ast.Stmt) *types.Scope {
	if own := w.TypesInfo.Scopes[stmt]; own != nil {
		return own.Parent()
	}
	return edit.ScopeAt(w.Pass.Pass, stmt.Pos())
}

// isDeclaredBelow reports whether the block of a statement declares a name later on, with no other new one beside it.
func (w *Writer) isDeclaredBelow(name string, stmt ast.Stmt) bool {
	later, _ := w.scopeOf(stmt).Lookup(name).(*types.Var)
	if later == nil {
		return false
	}
	declaration := w.Proof.Mentions()[later][0]
	assignment, _ := declaration.Parent().Node().(*ast.AssignStmt)
	return declaration.ParentEdgeKind() != edge.AssignStmt_Lhs || !EndsInError(later.Type()) || !slices.ContainsFunc(assignment.Lhs, func(x ast.Expr) bool {
		return x != declaration.Node() && types.ExprString(x) != "_" && w.TypesInfo.Defs[x.(*ast.Ident)] != nil
	})
}

// OnFailure adds lines where a call has failed, below the statements there that come first.
// write gets the error, and the condition to put before its own if the call may have succeeded.
func (w *Writer) OnFailure(call ast.Node, comesFirst func(ast.Stmt) bool, write func(err, guard string) []string) {
	assignment, err := w.Assignment(call)
	if !w.Require(assignment != nil && err.Name != "_") {
		return
	}
	below := func(stmt ast.Stmt, guard string) {
		for next := w.Next(stmt); next != nil && comesFirst(next) && w.Sees(err, next.End()); next = w.Next(next) {
			stmt = next
		}
		w.Require(w.Sees(err, stmt.End()))
		w.After(stmt, write(err.Name, guard)...)
	}
	inside := func(block *ast.BlockStmt) {
		switch {
		case len(block.List) == 0:
			w.Insert(block.Rbrace, w.lines(block, slices.Concat([]string{""}, Indent(write(err.Name, "")...), []string{""})))
		case comesFirst(block.List[0]):
			below(block.List[0], "")
		default:
			w.Before(block.List[0], write(err.Name, "")...)
		}
	}
	test := w.TestOf(assignment, err)
	if test == nil {
		w.After(assignment, write(err.Name, err.Name+" != nil")...)
		return
	}
	otherwise, _ := test.Else.(*ast.BlockStmt)
	switch isSuccess := w.ComparesWithNil(test.Cond, err, token.EQL); {
	case w.ComparesWithNil(test.Cond, err, token.NEQ):
		inside(test.Body)
	case isSuccess && otherwise != nil:
		inside(otherwise)
	case isSuccess && test.Else == nil && Leaves(test.Body) && w.Sees(err, test.End()):
		below(test, "")
	case isSuccess && test.Else == nil:
		lines := write(err.Name, "")
		if !strings.HasPrefix(lines[0], "if ") {
			lines = Block("", lines...)
		}
		w.Insert(test.End(), " else "+strings.TrimSpace(w.lines(test, lines)))
	case test.Init == assignment:
		w.Require(!slices.ContainsFunc(Operands(test.Cond, token.LOR), func(x ast.Expr) bool { return w.ComparesWithNil(x, err, token.NEQ) }))
		below(test, err.Name+" != nil")
	default:
		w.Before(test, write(err.Name, err.Name+" != nil")...)
	}
}

// Loop returns the innermost loop around a node in its function, or nil.
func (w *Writer) Loop(node ast.Node) ast.Stmt {
	for at := range w.Cursor(node).Parent().Enclosing((*ast.ForStmt)(nil), (*ast.RangeStmt)(nil), (*ast.FuncLit)(nil)) {
		loop, _ := at.Node().(ast.Stmt)
		return loop
	}
	return nil
}

// WithLabel returns a statement, or the one that labels it.
func (w *Writer) WithLabel(stmt ast.Stmt) ast.Stmt {
	if labelled, ok := w.Parent(stmt).(*ast.LabeledStmt); ok {
		return labelled
	}
	return stmt
}
