package retry

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/trackers/retries"
	"github.com/statuslint/statuslint/internal/mend"
)

// transientHelper accepts the statuses that may pass, and those that the attempts do something about.
func transientHelper(mended domain.Classes) mend.Helper {
	h := mend.Helper{
		Names: []string{"isTransient", "isTransientStatus"}, Doc: "reports whether another attempt may succeed. An error with no status counts.", Takes: "error", Gives: "bool",
	}
	if mended != 0 {
		h.Names = []string{"isWorthRetrying", "isWorthAnotherAttempt"}
		h.Doc = "reports whether a later or an amended request may succeed. An error with no status counts."
	}
	h.Write = func(w *mend.Writer) (_ string, body []string) {
		var names []string
		for _, s := range (domain.Transient | mended).Statuses() {
			names = append(names, w.StatusName(s))
		}
		status := "genkitErr.Status"
		if w.Genkit.HasStatus {
			status = w.Status("Of") + "(err)"
		} else {
			declaration, test := w.FindStatus("genkitErr", "GenkitError")
			body = slices.Concat([]string{declaration}, mend.If("!"+test, "return true"))
		}
		return "(err error) bool", append(body, "switch "+status+" {", "case "+strings.Join(names, ", ")+":", "\treturn true", "}", "return false")
	}
	return h
}

func fix(pass *check.Pass, use *event.Use, m mistake) *check.Fix {
	retry := use.Detail.(retries.Retry)
	call, ok := use.Node.(*ast.CallExpr)
	switch {
	case !ok || m == restarted || use.Helper.GetsError:
		return nil
	case m == hasty:
		return waitFix(pass, call, retry)
	}
	return stopFix(pass, call, retry, use.Origins)
}

// stopFix ends the attempts after a failure that will not pass.
//
//	if !isTransient(err) {
//		return "", err
//	}
func stopFix(pass *check.Pass, call *ast.CallExpr, retry retries.Retry, origins []*domain.Origin) *check.Fix {
	return mend.ForGenkit(pass, call, func(w *mend.Writer) *check.Fix {
		mended := retry.Mended & permanent & domain.AnyStatus
		helper := w.Call(transientHelper(mended))
		// If the function asks it already, asking again will not help.
		w.Require(!strings.Contains(w.Text(w.Function(call).Node()), helper+"(") && (mended == 0 || retry.Library == retries.Library{}))
		switch {
		case retry.Library.Path != "":
			stopLibrary(w, call, retry.Library, helper)
		case retry.Library != retries.Library{}:
			return nil
		case retry.Form == retries.Loop:
			stopLoop(w, call, helper, mended != 0)
		default:
			stopSecondCall(w, call, origins, helper)
		}
		return w.Fix("Try again only after a failure that may pass")
	})
}

// stopLoop leaves the loop of a call for the errors that the helper does not accept. amends is whether the loop changes its request.
func stopLoop(w *mend.Writer, call *ast.CallExpr, helper string, amends bool) {
	loop := w.Loop(call)
	_, err := w.Assignment(call)
	if !w.Require(loop != nil && err != nil) {
		return
	}
	isFinal := "!" + helper + "(" + err.Name + ")"
	if branch := givesUp(w, loop, err); branch != nil {
		if !hasFailed(w, err, branch.Cond) {
			isFinal = "(" + err.Name + " != nil && " + isFinal + ")"
		}
		w.Insert(branch.Cond.End(), " || "+isFinal)
		return
	}
	// What keeps the error, logs it, cleans up or gives up on it stays in front, but not what announces the next attempt.
	comesFirst := func(stmt ast.Stmt) bool {
		if w.IsRelease(stmt) {
			return true
		}
		switch stmt := stmt.(type) {
		case *ast.AssignStmt:
			return w.Reads(stmt, err) && !strings.Contains(w.Text(stmt), "time.")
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
		if branch.Pos() < err.Pos() || w.Loop(branch) != loop || branch.Else != nil || !mend.Leaves(branch.Body) || jump != nil && jump.Tok != token.BREAK || !w.Sees(err, branch.Cond.End()) {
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

// exit leaves a loop as its last attempt would, unless the failure would then be lost.
func exit(w *mend.Writer, loop ast.Stmt, call *ast.CallExpr, err *ast.Ident, amends bool) string {
	next := w.Next(w.WithLabel(loop))
	isReadBelow := slices.ContainsFunc(w.Mentions(err), func(at mend.Cursor) bool { return at.Node().Pos() > loop.End() })
	endsInside := slices.ContainsFunc(w.Returns(loop), func(r *ast.ReturnStmt) bool { return w.Fails(r) && w.Reads(r, err) })
	succeedsByReturn := slices.ContainsFunc(w.Returns(loop), func(r *ast.ReturnStmt) bool { return !w.Fails(r) })
	isLost := !isReadBelow && !keepsError(w, loop, err) && (!succeedsByReturn || amends) && w.Loop(loop) == nil
	// What follows a loop with no condition is for a success.
	endless, ok := loop.(*ast.ForStmt)
	canBreak := !ok || endless.Cond != nil || isReadBelow
	for at := range w.Cursor(call).Enclosing((*ast.SwitchStmt)(nil), (*ast.TypeSwitchStmt)(nil), (*ast.SelectStmt)(nil)) {
		canBreak = canBreak && at.Node().Pos() < loop.Pos()
	}
	switch {
	case !w.CanFail(call):
	case isReadBelow && canBreak && (!w.Fails(next) || !strings.Contains(w.Text(next), `"`)):
	case next == nil && w.Loop(loop) == nil || w.Fails(next) || endsInside || isLost || !canBreak && w.Loop(loop) == nil:
		return w.Return(call, err.Name)
	}
	w.Require(canBreak)
	return "break"
}

// keepsError reports whether a loop assigns an error to another variable.
func keepsError(w *mend.Writer, loop ast.Stmt, err *ast.Ident) bool {
	return slices.ContainsFunc(w.Mentions(err), func(at mend.Cursor) bool {
		assignment, ok := w.StmtOf(at.Node()).(*ast.AssignStmt)
		return ok && assignment.Tok == token.ASSIGN && assignment.Pos() > loop.Pos() && assignment.TokPos < at.Node().Pos() &&
			mend.EndsInError(w.TypesInfo.TypeOf(assignment.Lhs[0]))
	})
}

// stopSecondCall puts a test above the second call or the recursion, which follows a failure with the origins.
func stopSecondCall(w *mend.Writer, second *ast.CallExpr, origins []*domain.Origin, helper string) {
	stmt := w.StmtOf(second)
	if !w.Require(stmt != nil) {
		return
	}
	err, ok := w.Holder(stmt, origins).(*ast.Ident)
	if !w.Require(ok) {
		return
	}
	test := helper + "(" + err.Name + ")"
	branch, ok := w.Parent(w.Parent(stmt)).(*ast.IfStmt)
	ok = ok && branch.Body == w.Parent(stmt) && slices.ContainsFunc(mend.Operands(branch.Cond, token.LAND), func(x ast.Expr) bool { return w.ComparesWithNil(x, err, token.NEQ) })
	// Below the branch the error is looked at again, or else it would pass for a success.
	if ok && branch.Else == nil && w.Next(branch) != nil && w.Reads(w.Next(branch), err) && (w.Fails(w.Next(branch)) || w.TestOf(w.Next(branch), err) == w.Next(branch)) {
		w.Insert(branch.Cond.End(), " && "+test)
		return
	}
	if test = "!" + test; ok {
		stmt = branch.Body.List[0]
	} else if !w.Proof.IsSetAt(err, second) {
		test = err.Name + " != nil && " + test
	}
	w.Before(stmt, mend.If(test, w.Return(stmt, err.Name))...)
}

// listFix takes an entry off the Statuses of middleware.Retry.
func listFix(pass *check.Pass, entry ast.Node) *check.Fix {
	w := mend.New(pass, entry)
	list, ok := w.Parent(entry).(*ast.CompositeLit)
	// An empty list stands for the usual statuses.
	if !ok || len(list.Elts) < 2 {
		return nil
	}
	if i := slices.Index(list.Elts, entry.(ast.Expr)); i+1 < len(list.Elts) {
		w.ReplaceRange(entry.Pos(), list.Elts[i+1].Pos(), "")
	} else {
		w.ReplaceRange(list.Elts[i-1].End(), entry.End(), "")
	}
	return w.Fix("Take the status off the list")
}
