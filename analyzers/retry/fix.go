package retry

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/event"
	"github.com/statuslint/statuslint/internal/errflow/trackers/retries"
	"github.com/statuslint/statuslint/internal/mend"
)

var transientHelper = mend.Helper{
	Names: []string{"isTransient", "isTransientStatus"}, Doc: "reports whether another attempt may succeed. An error with no status counts.", Takes: "error", Gives: "bool",
	Write: func(w *mend.Writer) (_ string, body []string) {
		var names []string
		for _, s := range domain.Transient.Statuses() {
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
	},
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
		helper := w.Call(transientHelper)
		// If the function asks it already, asking again will not help.
		w.Require(!strings.Contains(w.Text(w.Function(call).Node()), helper+"("))
		mended := (retry.Mended & permanent).Statuses()
		w.Require(len(mended) == 0 || len(mended) <= 2 && retry.Library == retries.Library{})
		switch {
		case retry.Library.Path != "":
			stopLibrary(w, call, retry.Library, helper)
		case retry.Library != retries.Library{}:
			return nil
		case retry.Form == retries.Loop:
			stopLoop(w, call, func(err string) string {
				test := "!" + helper + "(" + err + ")"
				for _, s := range mended {
					test += " && " + w.TestStatus(err, s, false)
				}
				return test
			})
		default:
			stopSecondCall(w, call, origins, helper)
		}
		return w.Fix("Try again only after a failure that may pass")
	})
}

// stopLoop leaves the loop of a call for the errors that pass a test.
func stopLoop(w *mend.Writer, call *ast.CallExpr, isFinal func(err string) string) {
	loop := w.Loop(call)
	_, err := w.Assignment(call)
	if !w.Require(loop != nil && err != nil) {
		return
	}
	// if !retryable(err) { return err }
	if filter := filterOf(w, loop, err); filter != nil {
		w.Insert(filter.Cond.End(), " || "+isFinal(err.Name))
		return
	}
	// What keeps the error, logs it or gives up on it stays in front, but not what announces the next attempt.
	comesFirst := func(stmt ast.Stmt) bool {
		switch stmt := stmt.(type) {
		case *ast.AssignStmt:
			return w.Reads(stmt, err) && !strings.Contains(w.Text(stmt), "time.")
		case *ast.IfStmt:
			return w.Reads(stmt.Cond, err) && stmt.Else == nil && w.Fails(mend.Last(stmt.Body))
		}
		text := strings.ToLower(w.Text(stmt))
		return w.Logs(stmt) && w.Reads(stmt, err) && !strings.Contains(text, "retry") && !strings.Contains(text, "again")
	}
	w.OnFailure(call, comesFirst, func(name, guard string) []string {
		if guard != "" {
			guard += " && "
		}
		return mend.If(guard+isFinal(name), exit(w, loop, call, err))
	})
}

// filterOf returns the statement of a loop that gives up on the errors which a predicate does not accept, or nil.
func filterOf(w *mend.Writer, loop ast.Stmt, err *ast.Ident) *ast.IfStmt {
	for _, at := range w.Mentions(err) {
		not, _ := at.Parent().Parent().Node().(*ast.UnaryExpr)
		stmt, ok := w.StmtOf(at.Node()).(*ast.IfStmt)
		if ok && not != nil && w.Loop(stmt) == loop && stmt.Pos() > err.Pos() && w.Sees(err, not.Pos()) && stmt.Else == nil && w.Fails(mend.Last(stmt.Body)) &&
			slices.Contains(mend.Operands(stmt.Cond, token.LOR), ast.Expr(not)) && w.Flow.At(at.Node().(ast.Expr)).Nil == domain.NotNil {
			return stmt
		}
	}
	return nil
}

// exit leaves a loop as its last attempt would, unless the failure would then be lost.
func exit(w *mend.Writer, loop ast.Stmt, call *ast.CallExpr, err *ast.Ident) string {
	next := w.Next(w.WithLabel(loop))
	isReadBelow := slices.ContainsFunc(w.Mentions(err), func(at mend.Cursor) bool { return at.Node().Pos() > loop.End() })
	endsInside := slices.ContainsFunc(w.Returns(loop), func(r *ast.ReturnStmt) bool { return w.Fails(r) && w.Reads(r, err) })
	succeedsByReturn := slices.ContainsFunc(w.Returns(loop), func(r *ast.ReturnStmt) bool { return !w.Fails(r) })
	canBreak := true
	for at := range w.Cursor(call).Enclosing((*ast.SwitchStmt)(nil), (*ast.TypeSwitchStmt)(nil), (*ast.SelectStmt)(nil)) {
		canBreak = canBreak && at.Node().Pos() < loop.Pos()
	}
	switch {
	case !w.CanFail(call):
	case isReadBelow && canBreak && (!w.Fails(next) || !strings.Contains(w.Text(next), `"`)):
	case next == nil || w.Fails(next) || endsInside || !succeedsByReturn && !isReadBelow && !keepsError(w, loop, err) || !canBreak:
		return w.Return(call, err.Name)
	}
	w.Require(canBreak && next != nil || !w.CanFail(call) && canBreak && w.Loop(loop) == nil)
	return "break"
}

// keepsError reports whether a loop assigns an error to another variable.
func keepsError(w *mend.Writer, loop ast.Stmt, err *ast.Ident) bool {
	return slices.ContainsFunc(w.Mentions(err), func(at mend.Cursor) bool {
		assignment, ok := w.StmtOf(at.Node()).(*ast.AssignStmt)
		return ok && assignment.Tok == token.ASSIGN && assignment.Pos() > loop.Pos() && assignment.TokPos < at.Node().Pos()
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
