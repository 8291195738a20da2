package retry

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/edit"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
	"github.com/statuslint/statuslint/internal/errflow/trackers/retries"
	"github.com/statuslint/statuslint/internal/mend"
)

// waitFix waits before each further attempt, and a second longer each time if they are counted.
//
//	if attempt > 0 {
//		select {
//		case <-ctx.Done():
//			return "", ctx.Err()
//		case <-time.After(time.Duration(attempt) * time.Second):
//		}
//	}
func waitFix(pass *check.Pass, call ast.Node, retry retries.Retry) *check.Fix {
	w := mend.New(pass, call)
	const message = "Wait before the next attempt"
	loop := w.Loop(call)
	switch {
	case retry.Library != retries.Library{}:
		return nil
	case retry.Form != retries.Loop:
		w.Before(w.StmtOf(call), wait(w, call, "")...)
		return w.Fix(message)
	case loop == nil:
		return nil
	}
	body, counter, start := counterOf(w, loop)
	if counter != "" && !retry.OnlyOfModels {
		passes := counter
		if start == "1" {
			passes += "-1"
		}
		w.Before(body.List[0], mend.If(counter+" > "+start, wait(w.At(body.List[0]), call, passes)...)...)
		return w.Fix(message)
	}
	// The loop also comes round after an answer, so only a failure waits, and each as long.
	assignment, err := w.Assignment(call)
	if assignment == nil {
		return nil
	}
	switch test := w.TestOf(assignment, err); {
	case test == nil:
		return nil
	case w.ComparesWithNil(test.Cond, err, token.EQL) && mend.Leaves(test.Body) && w.Parent(test) == body && !mend.Leaves(body):
		w.After(mend.Last(body), waitUnlessLast(w, loop, counter)...)
	case w.ComparesWithNil(test.Cond, err, token.NEQ):
		jump, ok := mend.Last(test.Body).(*ast.BranchStmt)
		if !ok || jump.Tok != token.CONTINUE {
			return nil
		}
		w.Before(jump, waitUnlessLast(w, loop, counter)...)
	}
	return w.Fix(message)
}

// counterOf returns the body of a loop, and the variable that counts its passes from 0 or 1, if it has one or can be given one.
func counterOf(w *mend.Writer, loop ast.Stmt) (body *ast.BlockStmt, counter, start string) {
	if loop, ok := loop.(*ast.RangeStmt); ok {
		switch {
		case !gotype.IsBasic(w.TypesInfo.TypeOf(loop.X), types.IsInteger):
		case loop.Key == nil:
			counter = w.FreeName(loop, "attempt")
			w.Insert(loop.Range, counter+" := ")
		case w.Text(loop.Key) != "_":
			counter = w.Text(loop.Key)
		}
		return loop.Body, counter, "0"
	}
	counted := loop.(*ast.ForStmt)
	init, _ := counted.Init.(*ast.AssignStmt)
	if step, ok := counted.Post.(*ast.IncDecStmt); ok && step.Tok == token.INC && init != nil && w.IsSame(init.Lhs[0], step.X) {
		if start = w.Text(init.Rhs[0]); start == "0" || start == "1" {
			counter = w.Text(step.X)
		}
	}
	return counted.Body, counter, start
}

// waitUnlessLast spells the pause after a pass of a loop, and leaves it out after the last if the loop's header tells which that is.
func waitUnlessLast(w *mend.Writer, loop ast.Stmt, counter string) []string {
	next := counter + "+1"
	var bound ast.Expr
	switch loop := loop.(type) {
	case *ast.RangeStmt:
		bound = loop.X
	case *ast.ForStmt:
		if test, ok := loop.Cond.(*ast.BinaryExpr); ok && w.Text(test.X) == counter && (test.Op == token.LSS || test.Op == token.LEQ) {
			if bound = test.Y; test.Op == token.LEQ {
				next = counter
			}
		}
	}
	if counter == "" || bound == nil || !mend.IsPlace(bound) && w.TypesInfo.Types[bound].Value == nil {
		return wait(w, loop, "")
	}
	return mend.If(next+" < "+w.Text(bound), wait(w, loop, "")...)
}

// wait spells a pause of some seconds, or of one. It ends with the context, if there is one and an error can be returned.
func wait(w *mend.Writer, at ast.Node, seconds string) []string {
	delay := w.Name("time", "Second")
	if seconds != "" {
		delay = w.Name("time", "Duration") + "(" + seconds + ") * " + delay
	}
	ctx := w.Context()
	if ctx == "" || !w.CanFail(at) {
		return []string{w.Name("time", "Sleep") + "(" + delay + ")"}
	}
	return []string{"select {", "case <-" + ctx + ".Done():", "\t" + w.Return(at, ctx+".Err()"), "case <-" + w.Name("time", "After") + "(" + delay + "):", "}"}
}

// keyFix makes the key above the loop or the operation that source, which may be nil, makes it in. sent is where it is sent.
func keyFix(pass *check.Pass, sent, source ast.Node) *check.Fix {
	made, ok := source.(*ast.CallExpr)
	if !ok || pass.File(made) != pass.File(sent) {
		return nil
	}
	w := mend.New(pass, made)
	var attempt ast.Node = w.Loop(made)
	if w.Loop(made) == nil {
		attempt = w.Function(made).Node()
	}
	above := w.StmtOf(attempt)
	if loop, ok := attempt.(ast.Stmt); ok {
		above = w.WithLabel(loop)
	}
	// uuid.New().String()
	var key ast.Expr = made
	for method, ok := w.Parent(key).(*ast.SelectorExpr); ok; method, ok = w.Parent(key).(*ast.SelectorExpr) {
		if key, ok = w.Parent(method).(*ast.CallExpr); !ok {
			return nil
		}
	}
	if _, isTuple := w.TypesInfo.TypeOf(key).(*types.Tuple); isTuple || above == nil || above.Pos() < w.Function(sent).Node().Pos() {
		return nil
	}
	for node := range ast.Preorder(key) {
		if id, ok := node.(*ast.Ident); ok && w.TypesInfo.Uses[id] != nil {
			declared := w.TypesInfo.Uses[id].Pos()
			w.Require(declared < above.Pos() || declared > above.End())
		}
	}
	// fmt.Sprintf("%d-%s", attempt, uuid.NewString())
	if loop, ok := attempt.(ast.Stmt); ok {
		w.Require(!countsAttempts(w, loop, sent) && w.StmtOf(key) != nil && !countsAttempts(w, loop, w.StmtOf(key)))
	}
	stmt, isAssigned := w.Parent(key).(*ast.AssignStmt)
	if isAssigned && !edit.IsCommented(w.Pass.Pass, stmt) && stmt.Tok == token.DEFINE && len(stmt.Lhs) == 1 && w.At(above).Lookup(w.Text(stmt.Lhs[0])) == nil && w.InBlock(stmt) &&
		edit.ScopeAt(w.Pass.Pass, w.Parent(above).End()-1).Lookup(w.Text(stmt.Lhs[0])) == nil {
		w.Before(above, w.Text(stmt))
		w.Remove(stmt)
	} else {
		name := w.FreeName(above, "idempotencyKey")
		w.Before(above, name+" := "+w.Text(key))
		w.Replace(key, name)
	}
	return w.Fix("Make the key once, for all attempts")
}
