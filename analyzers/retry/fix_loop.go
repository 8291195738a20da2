package retry

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/guess"
	"github.com/statuslint/statuslint/internal/mend"
)

// stopLoop leaves the loop of a call for the errors that the helper does not accept. amends is whether the loop changes its request.
func stopLoop(w *mend.Writer, call *ast.CallExpr, helper string, amends bool) {
	loop := w.Loop(call)
	_, err := w.Assignment(call)
	if !w.Require(loop != nil && err != nil) {
		return
	}
	isFinal := "!" + helper + "(" + err.Name + ")"
	branch := givesUp(w, loop, err)
	if predicate := predicateOf(w, branch); predicate != nil {
		first := predicate.Body.List[0]
		w.Before(first, mend.If("!"+helper+"("+predicate.Type.Params.List[0].Names[0].Name+")", "return false")...)
		return
	}
	if branch != nil {
		if !hasFailed(w, err, branch.Cond) {
			isFinal = "(" + err.Name + " != nil && " + isFinal + ")"
		}
		w.Insert(branch.Cond.End(), " || "+isFinal)
		return
	}
	w.Require(!hasLastWord(w, loop, call)) // an early end would skip what the last attempt does
	// What keeps the error, logs it, cleans up or gives up on it stays in front, but not what announces the next attempt.
	comesFirst := func(stmt ast.Stmt) bool {
		if w.IsRelease(stmt) {
			return true
		}
		switch stmt := stmt.(type) {
		case *ast.AssignStmt:
			isFlag := stmt.Tok == token.ASSIGN && w.TypesInfo.Types[stmt.Rhs[0]].Value != nil
			return isFlag || w.Reads(stmt, err) && !strings.Contains(w.Text(stmt), "time.")
		case *ast.IfStmt:
			return w.Reads(stmt.Cond, err) && stmt.Else == nil && w.Fails(mend.Last(stmt.Body))
		}
		text := strings.ToLower(w.Text(stmt))
		return w.Logs(stmt) && w.Reads(stmt, err) && !strings.Contains(text, "retry") && !strings.Contains(text, "again")
	}
	w.OnFailure(call, comesFirst, func(_, guard string) []string {
		if guard != "" {
			guard += " && "
		}
		return mend.If(guard+isFinal, exit(w, loop, call, err, amends))
	})
}

// givesUp returns the branch by which a loop ends after a failure, or nil.
//
//	if !retryable(err) { return err }
//	if attempt == 2 { return err }
func givesUp(w *mend.Writer, loop ast.Stmt, err *ast.Ident) *ast.IfStmt {
	for at := range w.Cursor(loop).Preorder((*ast.IfStmt)(nil)) {
		branch := at.Node().(*ast.IfStmt)
		jump, _ := mend.Last(branch.Body).(*ast.BranchStmt)
		if branch.Pos() < err.Pos() || w.Loop(branch) != loop || branch.Else != nil || !mend.Leaves(branch.Body) || jump != nil && (jump.Tok != token.BREAK || isInSwitch(w, loop, jump)) || !w.Sees(err, branch.Cond.End()) {
			continue
		}
		isSet := hasFailed(w, err, branch.Cond)
		if slices.ContainsFunc(mend.Operands(branch.Cond, token.LOR), func(x ast.Expr) bool {
			not, isNot := x.(*ast.UnaryExpr)
			return isNot && isSet && w.Reads(not, err) && w.Fails(mend.Last(branch.Body)) ||
				countsAttempts(w, loop, x) && (isSet || hasFailed(w, err, branch.Body.List[0]) || w.Reads(branch.Body, err))
		}) {
			return branch
		}
	}
	return nil
}

// hasFailed reports whether the error that is assigned to a name is known not to be nil at a node.
func hasFailed(w *mend.Writer, assigned *ast.Ident, at ast.Node) bool {
	return slices.ContainsFunc(w.Mentions(assigned), func(read mend.Cursor) bool {
		return read.Node().Pos() > assigned.Pos() && read.Node().Pos() < at.End() && w.Proof.IsSetAt(read.Node().(ast.Expr), at)
	})
}

// countsAttempts reports whether some code reads an integer that the loop steps.
func countsAttempts(w *mend.Writer, loop ast.Stmt, code ast.Node) bool {
	for node := range ast.Preorder(code) {
		if id, ok := node.(*ast.Ident); ok && w.TypesInfo.Uses[id] != nil && gotype.IsBasic(w.TypesInfo.TypeOf(id), types.IsInteger) &&
			slices.ContainsFunc(w.Mentions(id), func(at mend.Cursor) bool {
				_, isStep := at.Parent().Node().(*ast.IncDecStmt)
				return at.Parent().Node() == loop || isStep && loop.Pos() < at.Node().Pos() && at.Node().Pos() < loop.End()
			}) {
			return true
		}
	}
	return false
}

// predicateOf returns the func(error) bool of this file by which a branch gives up, or nil. branch may be nil.
func predicateOf(w *mend.Writer, branch *ast.IfStmt) *ast.FuncDecl {
	if branch == nil {
		return nil
	}
	for _, x := range mend.Operands(branch.Cond, token.LOR) {
		not, _ := x.(*ast.UnaryExpr)
		for _, decl := range w.File(branch).Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && not != nil && fn.Body != nil && fn.Type.Params.NumFields() == 1 && len(fn.Type.Params.List[0].Names) == 1 {
				param := fn.Type.Params.List[0]
				if call, ok := not.X.(*ast.CallExpr); ok && w.Callee(call) == w.TypesInfo.Defs[fn.Name] && param.Names[0].Name != "_" && mend.EndsInError(w.TypesInfo.TypeOf(param.Type)) {
					return fn
				}
			}
		}
	}
	return nil
}

// hasLastWord reports whether the count of attempts decides more than a wait or a log, in the loop after its call or below it.
func hasLastWord(w *mend.Writer, loop ast.Stmt, call *ast.CallExpr) bool {
	isIdle := func(stmt ast.Stmt) bool {
		_, waits := stmt.(*ast.SelectStmt)
		return waits || w.Logs(stmt) || strings.Contains(w.Text(stmt), "time.") || guess.Waits(w.Text(stmt))
	}
	for at := range w.Function(call).Preorder((*ast.IfStmt)(nil), (*ast.SwitchStmt)(nil)) {
		switch stmt := at.Node().(type) {
		case *ast.SwitchStmt:
			if stmt.Pos() > call.Pos() && slices.ContainsFunc(stmt.Body.List, func(clause ast.Stmt) bool {
				return stmt.Tag != nil && countsAttempts(w, loop, stmt.Tag) || slices.ContainsFunc(clause.(*ast.CaseClause).List, func(x ast.Expr) bool { return countsAttempts(w, loop, x) })
			}) {
				return true
			}
		case *ast.IfStmt:
			if stmt.Pos() > call.Pos() && countsAttempts(w, loop, stmt.Cond) && (stmt.Else != nil || len(domain.Filter(stmt.Body.List, isIdle)) < len(stmt.Body.List)) {
				return true
			}
		}
	}
	return false
}

// isInSwitch reports whether a break at a node would end a switch or a select, and not the loop.
func isInSwitch(w *mend.Writer, loop ast.Stmt, node ast.Node) bool {
	for at := range w.Cursor(node).Enclosing((*ast.SwitchStmt)(nil), (*ast.TypeSwitchStmt)(nil), (*ast.SelectStmt)(nil)) {
		return at.Node().Pos() > loop.Pos()
	}
	return false
}

// exit leaves a loop as its last attempt would. It returns the error if that is all which would follow, or if the loop has no such end.
func exit(w *mend.Writer, loop ast.Stmt, call *ast.CallExpr, err *ast.Ident, amends bool) string {
	next := w.Next(w.WithLabel(loop))
	isReadBelow := slices.ContainsFunc(w.Mentions(err), func(at mend.Cursor) bool { return at.Node().Pos() > loop.End() })
	endsInside := slices.ContainsFunc(w.Returns(loop), func(r *ast.ReturnStmt) bool { return w.Fails(r) && w.Reads(r, err) })
	// The end of a loop that amends its request is for bad answers, and that of a loop with no condition for a success.
	counted, ok := loop.(*ast.ForStmt)
	isEndless := ok && counted.Cond == nil
	hasNoEnd := !isReadBelow && (isEndless || amends && (endsInside || !keepsError(w, loop, err)))
	canBreak := !isInSwitch(w, loop, call) && (!isEndless || isReadBelow)
	if w.CanFail(call) && (hasNoEnd && w.Loop(loop) == nil || onlyReports(w, next) && (!isReadBelow || !canBreak || strings.Contains(w.Text(next), "("))) {
		return w.Return(call, err.Name)
	}
	w.Require(canBreak)
	return "break"
}

// onlyReports reports whether a statement, which may be nil, returns a local error or a new one, with no sentinel and no other call.
func onlyReports(w *mend.Writer, stmt ast.Stmt) bool {
	if !w.Fails(stmt) {
		return false
	}
	for node := range ast.Preorder(stmt) {
		switch x := node.(type) {
		case *ast.CallExpr:
			if !w.IsCallOf(x, "fmt", "Errorf") && !w.IsCallOf(x, "errors", "New") {
				return false
			}
		case *ast.Ident:
			if v, ok := w.TypesInfo.Uses[x].(*types.Var); ok && gotype.IsGlobal(v) && gotype.IsError(v.Type()) {
				return false
			}
		}
	}
	return true
}

// keepsError reports whether a loop assigns an error to another variable.
func keepsError(w *mend.Writer, loop ast.Stmt, err *ast.Ident) bool {
	return slices.ContainsFunc(w.Mentions(err), func(at mend.Cursor) bool {
		assignment, ok := w.StmtOf(at.Node()).(*ast.AssignStmt)
		return ok && assignment.Tok == token.ASSIGN && assignment.Pos() > loop.Pos() && assignment.TokPos < at.Node().Pos() &&
			mend.EndsInError(w.TypesInfo.TypeOf(assignment.Lhs[0]))
	})
}
